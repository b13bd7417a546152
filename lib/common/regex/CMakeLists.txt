find_library(RE2_ARCHIVE libre2.a REQUIRED)
raider_library(regex)
# Its loop over every byte is worth vectorising.
set_source_files_properties(prefilter.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -O3)
target_link_libraries(regex PRIVATE ${RE2_ARCHIVE})
