raider_library(journal)
target_link_libraries(journal PUBLIC encoding)
raider_program(raider-journal main.cpp LINK journal)
raider_unit_tests(journal journal)
