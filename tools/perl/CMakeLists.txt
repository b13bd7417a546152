raider_library(perl_tools)
target_link_libraries(perl_tools PUBLIC tool_kit)
raider_tools(perl_eval perl_check perl_cpanm LINK perl_tools)
