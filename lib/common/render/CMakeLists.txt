raider_library(render)
