raider_library(tool_kit SMALL)
target_include_directories(tool_kit SYSTEM PRIVATE /usr/include/utf8cpp)
raider_optimize(-O2 encoding.cpp)
# Its count of newlines is only vectorised from -O3 on.
raider_optimize(-O3 output.cpp)
