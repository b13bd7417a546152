raider_library(encode)
target_link_libraries(encode PUBLIC encoding render yaml_config)
raider_program(raider-encode main.cpp DYNAMIC LINK encode)
raider_unit_tests(encode encode)
