find_library(GUMBO NAMES libgumbo.a gumbo REQUIRED)
raider_library(web_tools)
target_link_libraries(web_tools PUBLIC tool_kit net PRIVATE ${GUMBO})
target_link_options(web_tools INTERFACE LINKER:--wrap=__assert_fail)  # see html.cpp
raider_tools(web_fetch web_search DYNAMIC LINK web_tools)
raider_unit_tests(web web_tools)
