raider_library(provider)
target_link_libraries(provider PUBLIC net encoding yaml_config digest regex)
raider_program(raider-provider main.cpp DYNAMIC LINK provider)
raider_unit_tests(provider provider)
