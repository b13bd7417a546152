find_library(LIBNETTLE NAMES libnettle.a nettle REQUIRED)
raider_library(digest)
target_link_libraries(digest PRIVATE ${LIBNETTLE})
