raider_library(driver RECURSE)
raider_program(raider main.cpp LINK driver)
raider_unit_tests(driver driver)
