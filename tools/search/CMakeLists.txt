raider_library(search_tools)
target_link_libraries(search_tools PUBLIC tool_kit regex)
raider_program(raider-find-files find_files_main.cpp INTO libexec/raider LINK search_tools)
raider_tools(glob grep LINK search_tools)
