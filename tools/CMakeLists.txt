# raider_tools(NAME... [DYNAMIC] [LINK LIBRARY...]): NAME_main.cpp becomes raider-tool-NAME.
function(raider_tools)
  cmake_parse_arguments(PARSE_ARGV 0 arg DYNAMIC "" LINK)
  foreach(name IN LISTS arg_UNPARSED_ARGUMENTS)
    if(arg_DYNAMIC)
      set(linkage DYNAMIC)
    endif()
    raider_program(raider-tool-${name} ${name}_main.cpp ${linkage}
      INTO libexec/raider LINK ${arg_LINK})
  endforeach()
endfunction()

raider_subfolders()

# In the order in which a model is offered them.
set(builtins
  list_files read_file write_file edit_file multi_edit apply_patch
  bash bash_output kill_shell monitor
  web_search web_fetch glob grep task_create task_update task_list task_get todo_write ask_user
  cron_create cron_delete cron_list perl_eval perl_check perl_cpanm
  telegram_reply hall_status hall_spawn skill enter_plan_mode agent send_message
  enter_worktree exit_worktree exit_plan_mode)

# Described once here, not at each start.
set(index ${PROJECT_BINARY_DIR}/libexec/raider/tools.jsonl)
foreach(name IN LISTS builtins)
  if(TARGET raider-tool-${name})
    list(APPEND targets raider-tool-${name})
    list(APPEND describe COMMAND raider-tool-${name} --describe >> ${index}.new)
  endif()
endforeach()
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/raider)
add_custom_command(OUTPUT ${index} DEPENDS ${targets} COMMENT "Describing the built-in tools"
  COMMAND : > ${index}.new ${describe} COMMAND mv ${index}.new ${index})
add_custom_target(tool-index ALL DEPENDS ${index})
install(FILES ${index} DESTINATION libexec/raider)
