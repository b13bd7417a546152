find_library(UTF8PROC_ARCHIVE libutf8proc.a REQUIRED)
raider_library(render)
target_link_libraries(render PRIVATE ${UTF8PROC_ARCHIVE})
raider_unit_tests(render render)
