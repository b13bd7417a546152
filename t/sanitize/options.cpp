// Linked into every sanitized program: variables would not outlive a cleared environment.

extern "C" const char* __asan_default_options() { return "log_path='" RAIDER_REPORTS "/report'"; }

extern "C" const char* __ubsan_default_options() { return "print_stacktrace=1"; }
