#include "grep_query.h"

#include <algorithm>
#include <array>

#include "common/os/error.h"
#include "common/text/text.h"
#include "report.h"

namespace raider {
namespace {

constexpr std::size_t default_limit = 250;
/// No more of the shortest lines fit in a report.
constexpr std::size_t max_limit = max_report_size / 2;

struct FileType {
  std::string_view name;
  std::string_view extensions;
};

constexpr auto file_types = std::to_array<FileType>({
    {"c", "c,h"},
    {"cpp", "cpp,cc,cxx,hpp,hh,hxx,h"},
    {"css", "css,scss,sass,less"},
    {"go", "go"},
    {"html", "html,htm"},
    {"java", "java"},
    {"js", "js,mjs,cjs,jsx"},
    {"json", "json"},
    {"kotlin", "kt,kts"},
    {"lua", "lua"},
    {"md", "md,markdown"},
    {"perl", "pl,pm,t,psgi,pod,xs"},
    {"php", "php"},
    {"py", "py,pyi"},
    {"rb", "rb,rake,gemspec"},
    {"rust", "rs"},
    {"sh", "sh,bash,zsh"},
    {"sql", "sql"},
    {"swift", "swift"},
    {"toml", "toml"},
    {"ts", "ts,tsx,mts,cts"},
    {"txt", "txt"},
    {"xml", "xml"},
    {"yaml", "yml,yaml"},
});

Glob glob_of_type(std::string_view name) {
  std::vector<std::string> names;
  for (const FileType& type : file_types) {
    if (type.name == name) return Glob(fmt::format("**.{{{}}}", type.extensions));
    names.emplace_back(type.name);
  }
  throw Error("unknown type '{}'\nhint: use glob, or one of {}", name, join(names, ", "));
}

GrepQuery::Mode mode_of(std::string_view name) {
  if (name == "files_with_matches") return GrepQuery::Mode::files;
  if (name == "count") return GrepQuery::Mode::count;
  if (name == "content") return GrepQuery::Mode::content;
  throw Error("unknown output_mode '{}'\nhint: use files_with_matches, count or content", name);
}

/// A class such as [^"\n] names a newline only to rule it out.
bool asks_for_newline(std::string_view pattern) {
  bool is_ruled_out = false;
  for (; !pattern.empty(); pattern.remove_prefix(1)) {
    if (!is_ruled_out && (pattern.starts_with('\n') || pattern.starts_with("\\n"))) return true;
    if (pattern.starts_with(']')) is_ruled_out = false;
    if (pattern.starts_with("[^")) is_ruled_out = true;
    if (pattern.size() > 1 && pattern.starts_with('\\')) pattern.remove_prefix(1);
  }
  return false;
}

std::string escaped(std::string_view text) {
  return fmt::format("\\Q{}\\E", replace_all(text, "\\E", "\\E\\\\E\\Q"));
}

/// Such as "main(": it is no regex, and shows no sign of being meant as one.
bool is_plain_text(const std::string& pattern) {
  const auto is_open = [&](char open, char close) {
    return std::ranges::count(pattern, open) > std::ranges::count(pattern, close);
  };
  return pattern.find_first_of("\\|*?^") == std::string::npos &&
         (is_open('[', ']') || (is_open('(', ')') && !contains(pattern, "[")));
}

}  // namespace

GrepQuery GrepQuery::from(const ToolArguments& arguments, const std::string& start) {
  const std::size_t around = arguments.count("-C", arguments.count("context", 0));
  const std::size_t limit = arguments.count("head_limit", default_limit);
  GrepQuery query{.pattern = arguments.text("pattern"),
                  .mode = mode_of(arguments.text("output_mode", "content")),
                  .ignore_case = arguments.flag("-i", !arguments.flag("case_sensitive", true)),
                  .multiline = arguments.flag("multiline"),
                  .numbered = arguments.flag("-n", true),
                  .before = arguments.count("-B", around),
                  .after = arguments.count("-A", around),
                  .offset = arguments.count("offset", 0),
                  .limit = limit == 0 ? max_limit : std::min(limit, max_limit)};
  query.was_escaped = !arguments.flag("literal") && is_plain_text(query.pattern);
  const bool is_literal = arguments.flag("literal") || query.was_escaped;
  if (!query.multiline &&
      (is_literal ? contains(query.pattern, "\n") : asks_for_newline(query.pattern)))
    throw Error("the pattern holds a newline\nhint: set multiline to match across lines");
  if (is_literal) query.pattern = escaped(query.pattern);
  if (const std::string glob = arguments.text("glob", ""); !glob.empty()) {
    if (glob.starts_with('!')) throw Error("a glob cannot be negated: '{}'", glob);
    query.filters.push_back(relative_glob(contains(glob, "/") ? glob : "**/" + glob, start));
  }
  if (const std::string type = arguments.text("type", ""); !type.empty())
    query.filters.push_back(glob_of_type(type));
  return query;
}

}  // namespace raider
