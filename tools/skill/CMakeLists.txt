raider_tools(skill LINK tool_kit)
