#include "common/shell/read_only.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <functional>
#include <span>
#include <utility>

#include "common/text/text.h"

namespace raider {
namespace {

using Arguments = std::span<const std::string>;
using Names = std::vector<std::string>;

/// A program, and the options with which it would write, run something, follow symlinks or read
/// the files that another file names.
struct Listed {
  std::string_view names;
  std::string_view letters;
  std::string_view long_options;
  bool takes_paths = true;
};

constexpr std::array list{
    Listed{"pwd echo which uname whoami id basename dirname tr uptime nproc true false "
           "printf sleep command",
           "", "", false},
    Listed{"cat head tail nl cut uniq realpath readlink stat df cd date find sed test [", "", ""},
    Listed{"file", "CfmMpsSzZ",
           "--compile --files-from --magic-file --preserve-date "
           "--special-files --no-sandbox --uncompress --uncompress-noreport"},
    Listed{"ls", "L", "--dereference"},
    Listed{"wc", "", "--files0-from"},
    Listed{"du", "L", "--files0-from --dereference"},
    Listed{"diff", "rl", "--recursive --paginate"},
    Listed{"sha256sum sha1sum md5sum cksum", "c", "--check"},
    Listed{"jq", "fL", "--from-file --library-path --run-tests"},
    Listed{"sort", "oT", "--output --compress-program --temporary-directory --files0-from"},
    Listed{"grep egrep fgrep", "R", "--dereference-recursive"},
    Listed{"rg", "zL", "--pre --pre-glob --hostname-bin --search-zip --follow"},
    Listed{"git", "O",
           "--output --ext-diff --open-files-in-pager --textconv --filters --exec-path --help "
           "--show-signature --no-index --pathspec-from-file --untracked --recurse-submodules"},
};

const Listed* listed(std::string_view name) {
  const auto* found = std::ranges::find_if(
      list, [&](const Listed& entry) { return is_among(name, split(entry.names, ' ')); });
  return found == list.end() ? nullptr : found;
}

bool is_option(const std::string& word) { return word.size() > 1 && word.starts_with('-'); }

/// Letters may be bundled, and long options abbreviated.
bool has_option(Arguments arguments, std::string_view letters, std::string_view long_options) {
  const Names names = split(long_options, ' ');
  return std::ranges::any_of(arguments, [&](const std::string& word) {
    if (!is_option(word) || word == "--") return false;
    if (!word.starts_with("--")) return word.find_first_of(letters) != std::string::npos;
    const std::string given = word.substr(0, word.find('='));
    return std::ranges::any_of(names, [&](const auto& name) { return name.starts_with(given); });
  });
}

/// Each word is a flag, starts with a prefix, or is one of `with_value` and its value.
bool has_only(Arguments arguments, const Names& flags, const Names& prefixes,
              const Names& with_value) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& word = arguments[i];
    const auto leads = [&](const std::string& prefix) { return word.starts_with(prefix); };
    if (is_among(word, with_value)) {
      if (i + 1 < arguments.size() && !is_option(arguments[i + 1])) ++i;
    } else if (!is_among(word, flags) && std::ranges::none_of(prefixes, leads)) {
      return false;
    }
  }
  return true;
}

bool git_only_reads(Arguments arguments) {
  if (arguments.empty()) return false;
  const std::string& verb = arguments.front();
  const Arguments rest = arguments.subspan(1);
  const Names filters{"--contains", "--no-contains", "--merged", "--no-merged"};
  if (verb == "branch")
    return has_only(rest,
                    {"-a", "-r", "-v", "-vv", "-l", "--all", "--remotes", "--verbose", "--list",
                     "--show-current"},
                    {"--sort="}, filters);
  if (verb == "tag") return has_only(rest, {"-l", "--list"}, {"--sort=", "-n"}, filters);
  if (verb == "remote") return has_only(rest, {"-v", "--verbose"}, {}, {});
  return is_among(verb, {"status", "diff", "log", "grep", "show", "blame", "describe", "shortlog",
                         "rev-parse", "ls-files", "ls-tree", "cat-file"});
}

bool git_shows_content(Arguments arguments) {
  const std::string& verb = arguments.front();
  if (verb == "status") return has_option(arguments, "v", "--verbose");
  if (verb != "log") return is_among(verb, {"diff", "show", "blame", "cat-file", "grep"});
  return std::ranges::any_of(arguments, [](const std::string& word) {
    return is_option(word) && word.find_first_not_of("-n0123456789") != std::string::npos &&
           !is_among(word.substr(0, word.find('=')),
                     {"--oneline", "--stat", "--graph", "--decorate", "--all", "--name-only",
                      "--name-status", "--format", "--pretty", "--author", "--since", "--until"});
  });
}

/// An operand may be a path or a revision, so each counts as the latter.
bool git_may_look_back(Arguments arguments) {
  const std::string& verb = arguments.front();
  if (is_among(verb, {"log", "show", "cat-file"})) return true;
  const auto revisions =
      std::count_if(arguments.begin() + 1, std::ranges::find(arguments, "--"),
                    [](const std::string& word) { return !is_option(word) && word != "HEAD"; });
  // The first operand is blame's file, or grep's pattern unless an option has given that.
  return revisions > (verb == "diff" || has_option(arguments, "ef", "--file") ? 0 : 1);
}

/// Whether a jq filter has `name` on its own, and not as a field or a part of a longer name.
bool has_name(std::string_view filter, std::string_view name) {
  const auto joins = [](char c) { return std::isalnum(c & 0x7f) != 0 || c == '_'; };
  for (auto at = filter.find(name); at != std::string_view::npos; at = filter.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !(joins(filter[at - 1]) || filter[at - 1] == '.')) &&
        (end == filter.size() || !joins(filter[end])))
      return true;
  }
  return false;
}

/// Its script only prints lines by their numbers, as in `-n '1,80p;$p'`.
bool sed_only_prints(Arguments arguments) {
  if (arguments.size() < 2 || arguments[0] != "-n") return false;
  return std::ranges::none_of(arguments.subspan(1), is_option) &&
         arguments[1].find_first_not_of("0123456789$,+p; ") == std::string::npos;
}

/// `-v` and `%n` would set a variable, such as PATH.
bool printf_only_prints(Arguments arguments) {
  if (!arguments.empty() && arguments[0] == "--")
    arguments = arguments.subspan(1);
  else if (!arguments.empty() && is_option(arguments[0]))
    return false;
  if (arguments.empty()) return false;
  const std::string format = replace_all(arguments[0], "%%", "");
  for (auto at = format.find('%'); at != std::string::npos; at = format.find('%', at + 1))
    if (!contains(
            "sdiuxXofeEgGcbq",
            format.substr(
                std::min(format.find_first_not_of("-+ #0123456789.*", at + 1), format.size()), 1)))
      return false;
  return true;
}

bool only_reads(const std::string& name, Arguments arguments) {
  const auto has = [&](const auto& test) { return std::ranges::any_of(arguments, test); };
  if (name == "git") return git_only_reads(arguments);
  if (name == "sed") return sed_only_prints(arguments);
  if (name == "printf") return printf_only_prints(arguments);
  if (name == "command") return !arguments.empty() && is_among(arguments[0], {"-v", "-V"});
  if (name == "test" || name == "[")
    return !has([](const std::string& word) { return word == "-v" || word == "-R"; });
  if (name == "uniq") {
    // Only the last word may be an operand: a second one is the output.
    return arguments.empty() || std::all_of(arguments.begin(), arguments.end() - 1, [](auto& word) {
             return is_option(word) && word != "--";
           });
  }
  if (name == "find")
    return !has([](const std::string& word) {
      return is_among(word, {"-exec", "-execdir", "-ok", "-okdir", "-delete", "-fprint", "-fprint0",
                             "-fprintf", "-fls", "-L", "-follow", "-files0-from"});
    });
  if (name == "date")
    return has_only(arguments, {"-u", "--utc", "--universal", "-R", "--rfc-email"},
                    {"+", "-I", "--iso-8601", "--date="}, {"-d", "-r", "--date", "--reference"});
  if (name == "jq")
    return !has([](const std::string& word) {
      return contains(word, "import") || contains(word, "include") ||
             contains(word, "modulemeta") || has_name(word, "env") || has_name(word, "ENV");
    });
  if (name == "cd")
    return arguments.size() == 1 && !arguments[0].starts_with('-') && !contains(arguments[0], "..");
  return true;
}

bool is_search(const std::string& name) { return name == "rg" || name.ends_with("grep"); }

/// Whether the first operand of a search is surely its pattern, or an option's value but no file.
bool starts_with_pattern(Arguments arguments) {
  return !has_option(arguments, "ef", "--regexp --file --files --exclude-from --ignore-file");
}

/// Whether a search surely has a path after its pattern. Without one it reads where it runs.
bool names_its_folders(const std::string& name, Arguments arguments) {
  const char* flags = name == "rg" ? "nilwvcoFHsq" : "nilwvcoFHsqrEI";
  const auto may_take_value = [&](const std::string& word) {
    return is_option(word) && word.find_first_not_of(flags, 1) != std::string::npos;
  };
  const auto operands = std::ranges::count_if(arguments, std::not_fn(is_option));
  return operands - std::ranges::count_if(arguments, may_take_value) >= 2;
}

std::vector<std::string> paths_among(const std::string& name, Arguments arguments) {
  std::vector<std::string> paths;
  bool awaits_pattern = is_search(name) && starts_with_pattern(arguments);
  for (const std::string& word : arguments) {
    if ((!is_option(word) || word == "--") && std::exchange(awaits_pattern, false)) continue;
    paths.push_back(word);
    if (!is_option(word) || name == "cut") continue;
    if (word.starts_with("--")) {
      if (contains(word, "=")) paths.push_back(word.substr(word.find('=') + 1));
      continue;
    }
    // Any of the bundled letters may be the one whose value follows, as in `-nfFILE`.
    for (std::size_t i = 2; i < word.size() && std::isalnum(word[i - 1] & 0x7f) != 0; ++i)
      paths.push_back(word.substr(i));
  }
  return paths;
}

Reach reach_of(const std::string& name, Arguments arguments) {
  if (name == "git" && arguments.front() == "remote") return Reach::git_config;
  if (name == "git" && !git_shows_content(arguments)) return Reach::none;
  if (name == "git") return git_may_look_back(arguments) ? Reach::history : Reach::tracked;
  if (name == "rg")
    return has_option(arguments, "u.gt", "--unrestricted --hidden --glob --iglob --type")
               ? Reach::all
               : Reach::visible;
  if (is_search(name) && has_option(arguments, "rd", "--recursive --directories"))
    return Reach::all;
  return is_among(name, split("ls find stat du df wc cd realpath readlink test [", ' '))
             ? Reach::none
             : Reach::named;
}

bool is_plain(const ShellWord& word) {
  if (word.is_computed || word.source.starts_with('~') || word.value.size() > KiB) return false;
  if (word.is_assignment() && contains(word.source, "~")) return false;
  // What `.*` and `[a-z]` match depends on the version of bash and on the locale.
  return !word.is_glob || !(word.is_quoted || contains(word.value, "[") ||
                            (word.value.starts_with('.') && !word.value.starts_with("./")) ||
                            contains(word.value, "/."));
}

}  // namespace

bool is_on_read_only_list(std::string_view program) { return listed(program) != nullptr; }

bool may_be_read_only(const SimpleCommand& command) {
  return command.inputs.empty() && !command.words.empty() &&
         listed(command.words.front().source) != nullptr &&
         std::ranges::all_of(command.words, is_plain);
}

std::optional<Reading> reading_of(const std::vector<std::string>& words) {
  const std::string& name = words.front();
  Arguments arguments = Arguments(words).subspan(1);
  if (name == "git" && !arguments.empty() && arguments[0] == "--no-pager")
    arguments = arguments.subspan(1);
  const Listed* entry = listed(name);
  if (entry == nullptr || has_option(arguments, entry->letters, entry->long_options) ||
      !only_reads(name, arguments))
    return std::nullopt;
  Reading reading{.has_pattern = is_search(name),
                  .reach = reach_of(name, arguments),
                  .takes_no_folder = name == "diff",
                  .changes_folder = name == "cd"};
  if (entry->takes_paths) reading.paths = paths_among(name, arguments);
  if ((reading.descends() || reading.reach == Reach::git_config) &&
      !(is_search(name) && names_its_folders(name, arguments)))
    reading.paths.emplace_back(".");
  return reading;
}

}  // namespace raider
