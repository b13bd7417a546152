raider_library(file_tools)
target_link_libraries(file_tools PUBLIC tool_kit digest)
raider_tools(list_files read_file write_file edit_file multi_edit apply_patch LINK file_tools)
raider_unit_tests(files file_tools)
