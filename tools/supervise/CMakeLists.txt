raider_library(supervise SMALL RECURSE)
target_link_libraries(supervise PUBLIC tool_kit)
raider_program(raider-supervise main.cpp DYNAMIC LINK supervise)
