#include "input/readline.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <utility>
// These need <cstdio> first.
#include <readline/history.h>
#include <readline/readline.h>

#include "common/render/glyphs.h"

namespace raider {
namespace {

constexpr char escape = '\x1b';
constexpr std::string_view paste_end = "\x1b[201~";

/// readline's callbacks take no argument of ours.
Readline* current = nullptr;

/// Where the glyph before `point` starts, or the one after it ends.
int glyph_edge(int point, bool is_forward) {
  const std::string_view text = Readline::text();
  const auto from = static_cast<std::size_t>(point);
  if (is_forward) return point + static_cast<int>(first_glyph(text.substr(from)).size());
  if (from == 0) return 0;
  std::size_t start = from < 2 ? 0 : text.find_last_of(" \n", from - 2) + 1;
  for (std::size_t next = start; next < from; next += first_glyph(text.substr(next)).size())
    start = next;
  return static_cast<int>(start);
}

template <bool is_forward>
int move_by_glyph(int count, int /*key*/) {
  for (int i = 0; i < std::abs(count); ++i)
    rl_point = glyph_edge(rl_point, is_forward == (count > 0));
  return 0;
}

template <bool is_forward>
int delete_glyph(int count, int key) {
  const int from = rl_point;
  move_by_glyph<is_forward>(count, key);
  rl_delete_text(from, rl_point);
  rl_point = std::min(from, rl_point);
  return 0;
}

/// Moves among the lines of the text, and past its edge through the history.
template <bool is_down>
int move_by_line(int count, int key) {
  const std::string_view text = Readline::text();
  const std::size_t edge =
      is_down ? text.find('\n', Readline::point()) : text.substr(0, Readline::point()).rfind('\n');
  if (edge == std::string_view::npos)
    return is_down ? rl_get_next_history(count, key) : rl_get_previous_history(count, key);
  rl_point = static_cast<int>(is_down ? std::min(text.find('\n', edge + 1), text.size()) : edge);
  return 0;
}

int break_line(int /*count*/, int /*key*/) {
  Readline::insert("\n");
  return 0;
}

int end_line(int count, int key) {
  if (!Readline::text().substr(0, Readline::point()).ends_with('\\') || rl_point != rl_end)
    return rl_newline(count, key);
  Readline::insert("\n", 1);
  return 0;
}

}  // namespace

struct Readline::Hooks {
  static void line(char* text) {
    if (text == nullptr) return current->handlers_.on_end();
    std::string line = text;
    std::free(text);
    current->handlers_.on_line(std::move(line));
  }

  static int has_key() { return current->next_ < current->unread_.size() ? 1 : 0; }

  /// readline reads ahead through typed text, and must stop where an Esc key may be.
  static int may_read_ahead() {
    return has_key() != 0 && current->unread_[current->next_] != escape ? 1 : 0;
  }

  /// A few commands, such as vi's `r`, ask for a key that has not come yet.
  static int key(FILE* /*stream*/) {
    char byte = 0;
    if (has_key() != 0)
      byte = current->unread_[current->next_++];
    else if (::read(STDIN_FILENO, &byte, 1) != 1)
      return EOF;
    return static_cast<unsigned char>(byte);
  }

  static int paste(int /*count*/, int /*key*/) {
    current->is_in_paste_ = true;
    return 0;
  }

  static int enter(int count, int key) {
    return current->handlers_.on_enter() ? 0 : end_line(count, key);
  }

  template <bool is_down>
  static int arrow(int count, int key) {
    return current->handlers_.on_arrow(is_down ? 1 : -1) ? 0 : move_by_line<is_down>(count, key);
  }

  template <std::function<void()> Handlers::* handler>
  static int call(int /*count*/, int /*key*/) {
    (current->handlers_.*handler)();
    return 0;
  }

  /// Before ~/.inputrc is read, so that it has the last word.
  static void bind_keys(Keymap keymap) {
    const auto bind = [&](rl_command_func_t* command, std::initializer_list<const char*> keys) {
      for (const char* key : keys) rl_bind_keyseq_in_map(key, command, keymap);
    };
    bind(enter, {"\r", "\n"});
    bind(paste, {"\\e[200~"});
    bind(call<&Handlers::on_tab>, {"\t"});
    bind(call<&Handlers::on_back_tab>, {"\\e[Z"});
    bind(call<&Handlers::on_edit>, {"\\C-g"});
    bind(call<&Handlers::on_expand>, {"\\C-o"});
    bind(call<&Handlers::on_clear_screen>, {"\\C-l"});
    bind(delete_glyph<false>, {"\x7f", "\b"});
    bind(delete_glyph<true>, {"\\e[3~"});
    bind(move_by_glyph<false>, {"\\e[D", "\\eOD", "\\C-b"});
    bind(move_by_glyph<true>, {"\\e[C", "\\eOC", "\\C-f"});
    bind(arrow<false>, {"\\e[A", "\\eOA"});
    bind(arrow<true>, {"\\e[B", "\\eOB"});
    // Alt-Enter, and Shift-Enter where a terminal tells it apart.
    bind(break_line, {"\\e[13;2u", "\\e[27;2;13~"});
    if (keymap == emacs_standard_keymap) bind(break_line, {"\\e\r", "\\e\n"});
  }
};

Readline::Readline(Handlers handlers) : handlers_(std::move(handlers)) {
  current = this;
  // All of raider is UTF-8, whatever LANG says.
  static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  ::uselocale(utf8);
  rl_readline_name = "raider";
  rl_catch_signals = rl_catch_sigwinch = rl_change_environment = 0;
  rl_outstream = std::fopen("/dev/null", "we");
  rl_prep_term_function = [](int) {};
  rl_deprep_term_function = [] {};
  rl_getc_function = Hooks::key;
  rl_input_available_hook = Hooks::may_read_ahead;
  rl_variable_bind("bind-tty-special-chars", "off");
  for (Keymap keymap : {&emacs_standard_keymap[0], &vi_insertion_keymap[0]})
    Hooks::bind_keys(keymap);
  rl_initialize();
  rl_variable_bind("convert-meta", "off");
  rl_redisplay_function = [] {};
  rl_callback_handler_install("", Hooks::line);
}

Readline::~Readline() {
  rl_callback_handler_remove();
  current = nullptr;
}

void Readline::feed(std::string_view bytes) {
  if (bytes.empty()) return;
  // A slow line may split an arrow key. The two bytes of an Alt key always come together.
  if (bytes[0] != '[' && bytes[0] != 'O') release_escape();
  if (std::exchange(holds_escape_, false)) unread_ += escape;
  unread_ += bytes;
  while (Hooks::has_key() != 0) {
    if (is_in_paste_) {
      if (!take_paste()) return;
    } else if (!is_at_escape_key()) {
      rl_callback_read_char();
    } else if (++next_ < unread_.size()) {
      take_escape_key();
    } else {
      holds_escape_ = true;
    }
  }
  unread_.clear();
  next_ = searched_ = 0;
}

void Readline::release_escape() {
  if (std::exchange(holds_escape_, false)) take_escape_key();
}

/// An ESC is the Esc key unless it makes a key with what follows. A search takes its own.
bool Readline::is_at_escape_key() const {
  const std::string_view rest = std::string_view(unread_).substr(next_);
  if (rest[0] != escape || RL_ISSTATE(RL_STATE_ISEARCH | RL_STATE_MULTIKEY) != 0) return false;
  if (rest.size() == 1) return true;
  if (rest[1] == escape) return !rest.substr(2).starts_with('[');
  if (rest[1] == '[' || rest[1] == 'O') return false;
  // Where a slow line has bunched up keys, a word behind an ESC is rather text than an Alt key.
  const auto is_text = [](char byte) { return byte >= ' ' && byte <= '~'; };
  if (rest.size() > 3 && std::ranges::all_of(rest.substr(1, 3), is_text)) return true;
  const std::array keys{escape,
                        static_cast<char>(std::tolower(static_cast<unsigned char>(rest[1])))};
  return rl_function_of_keyseq_len(keys.data(), keys.size(), nullptr, nullptr) == nullptr;
}

void Readline::take_escape_key() const {
  if (rl_get_keymap() == &vi_insertion_keymap[0])
    rl_vi_movement_mode(1, escape);
  else
    handlers_.on_escape();
}

bool Readline::take_paste() {
  const std::size_t end = unread_.find(paste_end, std::max(next_, searched_));
  if (end == std::string::npos) {
    searched_ = unread_.size() - std::min(unread_.size(), paste_end.size());
    return false;
  }
  handlers_.on_paste(std::string_view(unread_).substr(next_, end - next_));
  next_ = end + paste_end.size();
  is_in_paste_ = false;
  return true;
}

std::string_view Readline::text() { return {rl_line_buffer, static_cast<std::size_t>(rl_end)}; }

std::size_t Readline::point() { return static_cast<std::size_t>(rl_point); }

std::string_view Readline::message() {
  return rl_display_prompt != nullptr ? rl_display_prompt : "";
}

void Readline::insert(const std::string& text, std::size_t erased) {
  const int start = rl_point - static_cast<int>(erased);
  if (erased > 0) rl_delete_text(start, rl_point);
  rl_point = start;
  rl_insert_text(text.c_str());
}

void Readline::restart() {
  if (is_in_paste_) next_ = unread_.size();
  is_in_paste_ = false;
  rl_free_line_state();
  rl_callback_sigcleanup();
  rl_callback_handler_remove();
  rl_callback_handler_install("", Hooks::line);
}

void Readline::remember(const std::string& entry) {
  ::add_history(entry.c_str());
  ::using_history();
}

}  // namespace raider
