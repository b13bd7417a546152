cmake_minimum_required(VERSION 3.25)
project(raider VERSION 0.3.1 LANGUAGES CXX)

option(RAIDER_WERROR "Treat warnings as errors" OFF)
option(RAIDER_SANITIZE "Build with ASan and UBSan" OFF)
option(RAIDER_FUZZ "Build with ASan, UBSan and libFuzzer (needs clang)" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# Designated initializers leave members out on purpose. GCC 12 sees overlaps in std::string that
# are not there (its bug 105329).
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> $<$<BOOL:${RAIDER_WERROR}>:-Werror>
  -fPIE -fstack-protector-strong -ffunction-sections -fdata-sections)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  add_compile_options(-Wno-dangling-reference)  # json["a"].text() refers into `json`
endif()
add_compile_definitions(NDEBUG)
add_link_options(LINKER:--gc-sections,--as-needed,-z,relro,-z,now,-z,pack-relative-relocs)
if(RAIDER_SANITIZE OR RAIDER_FUZZ)
  # Only the fuzzers are worth the time that optimising takes.
  set(sanitizers -fsanitize=address,undefined$<$<BOOL:${RAIDER_FUZZ}>:,fuzzer>)
  add_compile_options(-O$<BOOL:${RAIDER_FUZZ}> -g1 ${sanitizers} -fno-sanitize-recover=all)
  # That check needs a pipe of its own, and gives false alarms where a test has used up descriptors.
  add_compile_options(-fno-sanitize=vptr)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
elseif(CMAKE_BUILD_TYPE STREQUAL Release)
  set(is_optimized ON)
  add_compile_definitions(_FORTIFY_SOURCE=2)
endif()

find_package(nlohmann_json 3.11 REQUIRED)

# The standard headers are a third of a cold build. ccache does better without this.
# The first target of each KIND of optimisation compiles them for the others.
function(raider_precompile target kind)
  if(CMAKE_CXX_COMPILER_LAUNCHER)
    return()
  endif()
  # With it, GCC 12 reports its false overlaps in std::string under this name too.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overflow>)
  get_property(first GLOBAL PROPERTY raider_first_${kind})
  if(first)
    target_precompile_headers(${target} REUSE_FROM ${first})
  else()
    set_property(GLOBAL PROPERTY raider_first_${kind} ${target})
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <deque> <functional>
      <map> <memory> <optional> <set> <span> <string> <variant> <vector> <fmt/core.h>
      <nlohmann/json_fwd.hpp>)
  endif()
endfunction()

# raider_optimize(FLAG FILE...): for the files of a release build that loop over much data.
function(raider_optimize flag)
  if(is_optimized)
    set_source_files_properties(${ARGN} PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS ${flag})
  endif()
endfunction()

function(raider_subfolders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# raider_library(NAME [SMALL] [RECURSE] [FROM FOLDER...]): the sources of this folder, or of the given
# ones, without main.cpp and *_main.cpp.
# SMALL is for code that stays mapped for a whole run and mostly waits. It becomes 40% of its size.
function(raider_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SMALL;RECURSE" "" FROM)
  if(NOT arg_FROM)
    set(arg_FROM ${CMAKE_CURRENT_SOURCE_DIR})
  endif()
  list(TRANSFORM arg_FROM APPEND /*.cpp)
  if(arg_RECURSE)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_FROM})
  else()
    file(GLOB sources CONFIGURE_DEPENDS ${arg_FROM})
  endif()
  list(FILTER sources EXCLUDE REGEX "[/_]main\\.cpp$")
  add_library(${name} STATIC ${sources})
  if(arg_SMALL AND is_optimized)
    target_compile_options(${name} PRIVATE -Os)
    raider_precompile(${name} small)
  else()
    raider_precompile(${name} fast)
  endif()
  if(NOT name STREQUAL common)
    target_link_libraries(${name} PUBLIC common)
  endif()
  if(NOT CMAKE_CURRENT_SOURCE_DIR MATCHES "/lib/common")
    target_compile_options(${name} PUBLIC -iquote${CMAKE_CURRENT_SOURCE_DIR})
  endif()
endfunction()

# raider_program(NAME MAIN [DYNAMIC] [INTO FOLDER] [LINK LIBRARY...])
# A static program starts in half the time. DYNAMIC is for one that needs a shared library, and for
# the stages: they start once a run, and then share one C library in memory.
function(raider_program name main)
  cmake_parse_arguments(PARSE_ARGV 2 arg DYNAMIC INTO LINK)
  if(NOT arg_INTO)
    set(arg_INTO bin)
  endif()
  add_executable(${name} ${main})
  raider_precompile(${name} fast)
  target_link_libraries(${name} PRIVATE ${arg_LINK} common)
  if(RAIDER_SANITIZE)
    target_link_options(${name} PRIVATE -pie)
  elseif(arg_DYNAMIC)
    target_link_options(${name} PRIVATE -pie -static-libstdc++ -static-libgcc)
  else()
    target_link_options(${name} PRIVATE -static-pie)
  endif()
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${arg_INTO})
  install(TARGETS ${name} DESTINATION ${arg_INTO})
endfunction()

# raider_unit_tests(FOLDER LIBRARY...): t/unit/FOLDER/*.cpp as build/t/unit-FOLDER.
add_custom_target(unit-tests)
function(raider_unit_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/t/unit/${folder}/*.cpp)
  if(sources)
    add_executable(unit-${folder} EXCLUDE_FROM_ALL ${sources})
    target_link_libraries(unit-${folder} PRIVATE ${ARGN} unit_main)
    set_target_properties(unit-${folder} PROPERTIES
      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/t)
    add_dependencies(unit-tests unit-${folder})
  endif()
endfunction()

add_subdirectory(lib/common)
add_subdirectory(t/unit)
file(GLOB programs CONFIGURE_DEPENDS bin/*/CMakeLists.txt raider-*/CMakeLists.txt)
foreach(list IN LISTS programs)
  cmake_path(GET list PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  add_subdirectory(${folder} ${name})  # not under bin/, which is for the commands
endforeach()
add_subdirectory(tools)
add_subdirectory(man)
add_subdirectory(t/fuzz)
add_subdirectory(t/sanitize)
include(cmake/package.cmake)

# The build has the shape of an install.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/share ${PROJECT_BINARY_DIR}/share/raider SYMBOLIC)
install(DIRECTORY share/ DESTINATION share/raider USE_SOURCE_PERMISSIONS)
