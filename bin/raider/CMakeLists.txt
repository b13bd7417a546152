raider_library(driver RECURSE)
target_link_libraries(driver PUBLIC format_flags encoding yaml_config digest regex)
raider_program(raider main.cpp LINK driver)
raider_unit_tests(driver driver)
