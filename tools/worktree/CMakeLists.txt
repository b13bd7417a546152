raider_library(worktree_tools)
target_link_libraries(worktree_tools PUBLIC tool_kit)
raider_tools(enter_worktree exit_worktree LINK worktree_tools)
raider_program(raider-tidy-worktree tidy_main.cpp INTO libexec/raider LINK worktree_tools)
