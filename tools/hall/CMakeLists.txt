raider_library(hall_tools)
target_link_libraries(hall_tools PUBLIC tool_kit)
raider_tools(telegram_reply hall_status hall_spawn LINK hall_tools)
