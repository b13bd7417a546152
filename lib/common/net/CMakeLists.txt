find_package(CURL 7.85 REQUIRED)
raider_library(net)
target_link_libraries(net PUBLIC http PRIVATE CURL::libcurl)
