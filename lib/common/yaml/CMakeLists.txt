raider_library(yaml_config)
find_library(LIBYAML NAMES libyaml.a yaml REQUIRED)
target_link_libraries(yaml_config PRIVATE encoding ${LIBYAML})
