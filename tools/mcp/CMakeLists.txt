raider_library(mcp RECURSE)
target_link_libraries(mcp PUBLIC digest http jsonrpc net tool_kit yaml_config)
raider_program(raider-mcp main.cpp DYNAMIC LINK mcp)
raider_unit_tests(mcp mcp)
