raider_library(shell SMALL)
raider_optimize(-O2 command_pattern.cpp scanner.cpp)
