raider_library(supervise SMALL)
target_link_libraries(supervise PUBLIC tool_kit)
raider_program(raider-supervise main.cpp DYNAMIC LINK supervise)
