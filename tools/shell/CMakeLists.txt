raider_library(shell_tools SMALL)
target_link_libraries(shell_tools PUBLIC tool_kit regex shell)
raider_tools(bash bash_output kill_shell monitor LINK shell_tools)
raider_unit_tests(shell shell_tools)
