raider_library(supervise)
target_link_libraries(supervise PUBLIC tool_kit)
raider_program(raider-supervise main.cpp LINK supervise)
