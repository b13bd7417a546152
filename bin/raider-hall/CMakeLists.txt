raider_library(hall RECURSE)
target_link_libraries(hall PUBLIC acp net yaml_config)
raider_program(raider-hall main.cpp DYNAMIC LINK hall)
