raider_library(driver RECURSE)
target_link_libraries(driver PUBLIC format_flags)
raider_program(raider main.cpp LINK driver)
raider_unit_tests(driver driver)
