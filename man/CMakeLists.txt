# NAME.SECTION.md becomes the man page NAME(SECTION).
find_program(LOWDOWN lowdown REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.md)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM LAST_ONLY page)
  string(REGEX MATCH "^(.*)\\.([0-9])$" _ ${page})
  set(folder share/man/man${CMAKE_MATCH_2})
  set(roff ${PROJECT_BINARY_DIR}/${folder}/${page})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  add_custom_command(OUTPUT ${roff} DEPENDS ${source} tables.sed
    COMMAND ${LOWDOWN} -s -Tman --out-no-smarty --parse-no-super -M title=${CMAKE_MATCH_1}
      -M section=${CMAKE_MATCH_2} -M source=raider -o ${roff} ${source}
    COMMAND sed -E -i -f ${CMAKE_CURRENT_SOURCE_DIR}/tables.sed ${roff})
  install(FILES ${roff} DESTINATION ${folder})
  list(APPEND pages ${roff})
endforeach()
add_custom_target(man ALL DEPENDS ${pages})
