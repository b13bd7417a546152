find_package(CURL 7.85 REQUIRED)
raider_library(http)
target_link_libraries(http PRIVATE CURL::libcurl)
