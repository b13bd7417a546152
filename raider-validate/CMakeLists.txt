raider_library(validate)
# valijson is all templates, and takes twice as long at -O2.
set_source_files_properties(validator.cpp PROPERTIES
  COMPILE_OPTIONS $<$<NOT:$<BOOL:${RAIDER_SANITIZE}>>:-O1>)
target_link_libraries(validate PUBLIC regex)
raider_program(raider-validate main.cpp LINK validate)
