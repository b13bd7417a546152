raider_library(journal)
raider_program(raider-journal main.cpp LINK journal)
raider_unit_tests(journal journal)
