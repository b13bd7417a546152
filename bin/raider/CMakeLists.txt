# Each layer is a library that uses only those before it, which .ci/layers checks.
set(layers core config policy project stages run front cli)
foreach(layer IN LISTS layers)
  raider_library(driver_${layer} RECURSE SMALL FROM ${layer})
  target_link_libraries(driver_${layer} PUBLIC ${layer_below})
  set(layer_below driver_${layer})
endforeach()
target_link_libraries(driver_core PUBLIC shell encoding yaml_config digest regex)
raider_program(raider main.cpp DYNAMIC LINK driver_cli)
raider_unit_tests(driver driver_cli)

# Each shell has its own place and name for a completion script.
function(raider_completions shell folder name)
  set(script ${PROJECT_BINARY_DIR}/${folder}/${name})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  add_custom_command(OUTPUT ${script} COMMAND raider completions ${shell} > ${script}
    DEPENDS raider man ${PROJECT_SOURCE_DIR}/share/completions/${shell}.in)
  add_custom_target(${shell}-completions ALL DEPENDS ${script})
  install(FILES ${script} DESTINATION ${folder})
endfunction()
raider_completions(bash share/bash-completion/completions raider)
raider_completions(zsh share/zsh/site-functions _raider)
raider_completions(fish share/fish/vendor_completions.d raider.fish)
