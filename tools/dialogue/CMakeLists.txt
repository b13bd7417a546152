raider_tools(ask_user enter_plan_mode exit_plan_mode LINK tool_kit)
