raider_library(tool_kit SMALL)
