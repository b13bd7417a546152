# The flags alone, for a program that only passes them on.
add_library(format_flags STATIC format.cpp)
target_link_libraries(format_flags PUBLIC common)

find_library(LIBYAML NAMES libyaml.a yaml REQUIRED)
add_library(encoding STATIC encode.cpp yaml.cpp)
target_link_libraries(encoding PUBLIC format_flags PRIVATE ${LIBYAML})
