# As archives, for the static programs. From Debian 13 on, RE2 needs dozens of Abseil's.
find_package(PkgConfig REQUIRED)
pkg_check_modules(RE2 REQUIRED re2)
list(FILTER RE2_STATIC_LIBRARIES INCLUDE REGEX "re2|absl")
list(REMOVE_DUPLICATES RE2_STATIC_LIBRARIES)
list(TRANSFORM RE2_STATIC_LIBRARIES REPLACE "(.+)" "-l:lib\\1.a")
list(JOIN RE2_STATIC_LIBRARIES "," archives)

raider_library(regex)
# Its loop over every byte is worth vectorising.
raider_optimize(-O3 prefilter.cpp)
target_link_libraries(regex PRIVATE -Wl,--start-group,${archives},--end-group)
