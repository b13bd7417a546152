raider_library(mcp)
target_link_libraries(mcp PUBLIC digest http jsonrpc tool_kit)
raider_program(raider-mcp main.cpp DYNAMIC LINK mcp)
raider_unit_tests(mcp mcp)
