raider_library(jsonrpc)
raider_unit_tests(jsonrpc jsonrpc)
