#include "common/raider/options.h"

#include <getopt.h>

#include <algorithm>

#include "common/text/text.h"

namespace raider {
namespace {

constexpr int plain_word = 1;
constexpr int first_code = 256;

/// What follows the name in its usage: "", " NAME", "[=N]" or " [PATH]".
std::string_view value_part(const Option& option) {
  return option.usage.substr(option.usage.find("--") + 2 + option.name().size());
}

/// The table in the form that getopt_long wants.
struct GetoptTable {
  std::vector<std::string> names;
  std::vector<option> rows;
  std::string letters = "-:";

  explicit GetoptTable(const std::vector<Option>& options) {
    names.reserve(options.size());
    for (const Option& entry : options) {
      const int optional = value_part(entry).empty() ? no_argument : optional_argument;
      const int code = entry.letter() != 0 ? entry.letter() : first_code + std::ssize(rows);
      rows.push_back({names.emplace_back(entry.name()).c_str(),
                      entry.needs_value() ? required_argument : optional, nullptr, code});
      if (entry.letter() != 0)
        letters.append(1, entry.letter()).append(entry.needs_value() ? ":" : "");
    }
    rows.push_back({});
  }

  [[nodiscard]] std::size_t index_of(int code) const {
    return static_cast<std::size_t>(std::ranges::find(rows, code, &option::val) - rows.begin());
  }
};

[[noreturn]] void refuse(const GetoptTable& table, int code, std::string_view word) {
  const std::string hint = fmt::format("hint: see '{} --help'", program_invocation_short_name);
  if (const std::size_t index = table.index_of(optopt); index < table.names.size())
    throw UsageError("option '--{}' {}\n{}", table.names[index],
                     code == ':' ? "needs a value" : "takes no value", hint);
  if (optopt != 0) throw UsageError("unknown option '-{}'\n{}", static_cast<char>(optopt), hint);
  // Without the value, which may be a key.
  throw UsageError("unknown option '{}'\n{}", word.substr(0, word.find('=')), hint);
}

}  // namespace

char Option::letter() const { return usage.starts_with("--") ? '\0' : usage[1]; }

std::string Option::name() const {
  const std::string_view rest = usage.substr(usage.find("--") + 2);
  return std::string(rest.substr(0, rest.find_first_of(" [")));
}

bool Option::needs_value() const {
  return value_part(*this).starts_with(' ') && !value_part(*this).starts_with(" [");
}

Words parse_options(const std::vector<Option>& options, const Arguments& arguments) {
  const GetoptTable table(options);
  Arguments copies = arguments;
  std::vector<char*> argv{program_invocation_short_name};
  for (std::string& word : copies) argv.push_back(word.data());
  const int argc = static_cast<int>(argv.size());
  argv.push_back(nullptr);

  Words words;
  bool seen_option = false;
  optind = 0;
  for (int code = 0; (code = ::getopt_long(argc, argv.data(), table.letters.c_str(),
                                           table.rows.data(), nullptr)) != -1;) {
    if (code == '?' || code == ':') refuse(table, code, argv[optind - 1]);
    if (code == plain_word) {
      words.all.emplace_back(optarg);
      if (!seen_option) ++words.before_options;
      continue;
    }
    seen_option = true;
    const Option& option = options[table.index_of(code)];
    if (optarg == nullptr && value_part(option).starts_with(" [") && optind < argc &&
        argv[optind][0] != '-')
      optarg = argv[optind++];
    if (optarg != nullptr && *optarg == '\0' && value_part(option).starts_with("[="))
      throw UsageError("option '--{}=' needs a value", option.name());
    option.apply(optarg != nullptr ? optarg : "");
  }
  words.before_dashes = words.all.size();
  words.all.insert(words.all.end(), argv.begin() + optind, argv.begin() + argc);
  return words;
}

std::string describe_options(const std::vector<Option>& options) {
  std::string text;
  for (const Option& option : options)
    if (!option.help.empty())
      text += fmt::format("  {:<31} {}\n",
                          fmt::format("{}{}", option.letter() != 0 ? "" : "    ", option.usage),
                          option.help);
  return text;
}

std::optional<Words> parse_or_help(std::string_view synopsis, std::vector<Option> options,
                                   const Arguments& arguments) {
  bool wants_help = false;
  bool wants_version = false;
  options.push_back({"--version", "print the version", turn_on(wants_version)});
  options.push_back({"-h, --help", "print this help", turn_on(wants_help)});
  Words words = parse_options(options, arguments);
  if (wants_help)
    print(fmt::format("usage: {}\n\n{}", synopsis, describe_options(options)));
  else if (wants_version)
    print(version_line());
  else
    return words;
  return std::nullopt;
}

std::function<void(const std::string&)> store(std::string& target) {
  return [&target](const std::string& value) { target = value; };
}

std::function<void(const std::string&)> append(std::vector<std::string>& target) {
  return [&target](const std::string& value) { target.push_back(value); };
}

std::function<void(const std::string&)> turn_on(bool& target) {
  return [&target](const std::string&) { target = true; };
}

}  // namespace raider
