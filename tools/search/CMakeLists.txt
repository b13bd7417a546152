raider_library(search_tools)
target_link_libraries(search_tools PUBLIC tool_kit regex)
raider_tools(glob grep LINK search_tools)
