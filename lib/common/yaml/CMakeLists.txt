raider_library(yaml_config)
find_library(LIBYAMLCPP NAMES libyaml-cpp.a yaml-cpp REQUIRED)
target_link_libraries(yaml_config PRIVATE ${LIBYAMLCPP})
target_include_directories(yaml_config SYSTEM PRIVATE /usr/include/utf8cpp)
