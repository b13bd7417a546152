raider_library(hook)
raider_program(raider-hook main.cpp INTO libexec/raider LINK hook)
