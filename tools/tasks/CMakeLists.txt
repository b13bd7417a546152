raider_library(task_tools)
target_link_libraries(task_tools PUBLIC tool_kit)
raider_tools(task_create task_update task_list task_get todo_write LINK task_tools)
