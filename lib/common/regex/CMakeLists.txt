find_library(RE2_ARCHIVE libre2.a REQUIRED)
raider_library(regex)
target_link_libraries(regex PRIVATE ${RE2_ARCHIVE})
