find_package(CURL 7.85 REQUIRED)
raider_library(http SMALL)
target_link_libraries(http PRIVATE CURL::libcurl)
