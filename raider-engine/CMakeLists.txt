raider_library(engine RECURSE SMALL)
target_link_libraries(engine PUBLIC http)
raider_program(raider-engine main.cpp DYNAMIC LINK engine)
raider_unit_tests(engine engine)
