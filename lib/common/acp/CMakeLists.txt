raider_library(acp)
target_link_libraries(acp PUBLIC jsonrpc)
