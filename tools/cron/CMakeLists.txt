raider_library(cron_tools)
target_link_libraries(cron_tools PUBLIC tool_kit)
raider_tools(cron_create cron_delete cron_list LINK cron_tools)
