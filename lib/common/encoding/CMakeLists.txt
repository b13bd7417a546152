raider_library(encoding SMALL)
