# Every program links these four folders.
raider_library(common SMALL FROM os text json raider)
target_include_directories(common PUBLIC ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(common PUBLIC nlohmann_json::nlohmann_json)
target_compile_definitions(common PUBLIC JSON_NO_IO)
set_source_files_properties(raider/program.cpp PROPERTIES
  COMPILE_DEFINITIONS RAIDER_VERSION="${PROJECT_VERSION}")
# Their loops over bytes are only vectorised from -O3 on.
raider_optimize(-O3 text/text.cpp json/json_scan.cpp)
raider_optimize(-O2 text/glob.cpp text/plain_text.cpp json/json.cpp json/json_text.cpp json/jsonl.cpp
  json/record_reader.cpp)
set_source_files_properties(text/fmt.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
# Boost leaves vfork out unless it is told. A fork would copy the page tables for each child.
set_source_files_properties(os/child.cpp PROPERTIES COMPILE_DEFINITIONS BOOST_POSIX_HAS_VFORK=1)
target_include_directories(common SYSTEM PRIVATE /usr/include/utf8cpp)

# Each other folder is a library of its own, so that only its users load what it needs.
raider_subfolders()
