raider_tools(agent send_message LINK tool_kit)
