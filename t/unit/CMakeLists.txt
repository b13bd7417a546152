add_library(unit_main STATIC EXCLUDE_FROM_ALL main.cpp)
target_compile_options(unit_main PUBLIC -O0 -U_FORTIFY_SOURCE -iquote${CMAKE_CURRENT_SOURCE_DIR})
find_package(Catch2 REQUIRED)
target_link_libraries(unit_main PUBLIC Catch2::Catch2 common)

raider_unit_tests(common)
