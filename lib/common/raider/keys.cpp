#include "common/raider/keys.h"

#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "common/json/json.h"
#include "common/os/environment.h"
#include "common/os/error.h"
#include "common/raider/engines.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t shortest_secret = 8;
constexpr int keys_descriptor = 9;  // the highest that a wrapper in sh can name

/// The owners that have a variable, and the name of each one's.
std::map<std::string, std::string> key_variables() {
  std::map<std::string, std::string> variables{
      {"brave", "BRAVE_API_KEY"}, {"serper", "SERPER_API_KEY"}, {"google", "GOOGLE_API_KEY"}};
  for (const EngineFacts& engine : engine_table())
    if (!engine.key_variable.empty()) variables.emplace(engine.name, engine.key_variable);
  return variables;
}

void blank_out(char* text) { std::memset(text, '\0', std::strlen(text)); }

Fd pass(Command& command, const Json& given) {
  // A pipe, since it can be read only once.
  Pipe pipe = Pipe::for_writer();
  const std::string text = given.dump();
  if (::write(pipe.write.get(), text.data(), text.size()) != std::ssize(text))
    throw Error("the API key is too long");
  command.descriptors[keys_descriptor] = pipe.read.get();
  command.environment["RAIDER_KEYS_FD"] = std::to_string(keys_descriptor);
  return std::move(pipe.read);
}

}  // namespace

Keys Keys::from_environment() {
  Keys keys;
  for (const auto& [owner, variable] : key_variables())
    for (const char* prefix : {"LANGERTHA_", ""})
      if (const auto key = get_env(prefix + variable)) keys.set(owner, *key);
  for (char** entry = environ; *entry != nullptr; ++entry)
    if (const char* equals = std::strchr(*entry, '='))
      keys.note_variable({*entry, equals}, equals + 1);
  if (const auto number = get_env("RAIDER_KEYS_FD")) {
    const Fd fd(static_cast<int>(parse_integer(*number).value_or(-1)));
    try {
      for (const auto& [owner, key] : Json::parse(read_all(fd.get(), MiB, "it")).members()) {
        if (owner.starts_with('$'))
          keys.withheld_[owner.substr(1)] = key.text();
        else
          keys.set(owner, key.text());
      }
    } catch (const Error& error) {
      throw Error("cannot take keys from RAIDER_KEYS_FD={}: {}", *number, error.what());
    }
    ::unsetenv("RAIDER_KEYS_FD");
    for (const auto& [name, value] : keys.withheld_) keys.note_variable(name, value);
  }
  return keys;
}

std::string Keys::variable_of(std::string_view owner) {
  return key_variables()[std::string(owner)];
}

bool Keys::is_key_variable(std::string_view variable) {
  return variable.ends_with("_API_KEY") || variable.ends_with("_CUSTOM_HEADERS") ||
         variable == "ANTHROPIC_AUTH_TOKEN" || variable == "CLAUDE_CODE_OAUTH_TOKEN" ||
         variable == "AWS_BEARER_TOKEN_BEDROCK";
}

std::string Keys::get(const std::string& owner) const {
  const auto found = keys_.find(owner);
  return found == keys_.end() ? "" : found->second;
}

void Keys::set(const std::string& owner, std::string_view key) {
  keys_[owner] = trim(key);  // a key from a file often ends in a newline
  add_secret(key.substr(key.starts_with("Bearer ") ? key.find(' ') : 0));
}

void Keys::add_secret(std::string_view secret) {
  secret = trim(secret);
  if (secret.size() < shortest_secret || is_among(secret, secrets_)) return;
  secrets_.emplace_back(secret);
  // Longest first, in case one is a part of another.
  std::ranges::sort(secrets_, std::greater{}, &std::string::size);
}

void Keys::note_variable(std::string_view name, std::string_view value) {
  std::optional<VariableSecret> secret = secret_of_variable(name, value);
  if (!secret) return;
  const auto is_shorter = [&](const auto& other) {
    return other.text.size() < secret->text.size();
  };
  of_variables_.insert(std::ranges::find_if(of_variables_, is_shorter), *secret);
}

bool Keys::has_key_in(std::string_view text) const {
  return std::ranges::any_of(secrets_, [&](const std::string& key) { return contains(text, key); });
}

void Keys::wipe_environment() {
  char** kept = environ;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::string name(text.substr(0, text.find('=')));
    const std::string value(text.substr(std::min(name.size() + 1, text.size())));
    if (!is_key_variable(name) && !has_key_in(value)) {
      *kept++ = *entry;
      continue;
    }
    withheld_[name] = value;
    blank_out(*entry);
  }
  *kept = nullptr;
}

void Keys::wipe_arguments(int argc, char** argv) {
  bool is_key = false;
  for (char* word : std::span(argv + 1, argv + argc)) {
    const std::string_view text = word;
    const std::string_view name = text.substr(0, text.find('='));
    const bool is_long = name.size() > 3 && std::string_view("--api-key").starts_with(name);
    // "-k", also at the end of a bundle such as "-nk".
    const std::size_t letter = text.starts_with('-') ? text.find_first_not_of("inp", 1) : 0;
    const bool is_short = letter != 0 && letter < text.size() && text[letter] == 'k';
    if (std::exchange(is_key, false))
      blank_out(word);
    else if (is_short || is_long) {
      const std::size_t end = is_short ? letter + 1 : name.size();
      is_key = end == text.size();
      blank_out(word + end);
    } else
      for (const std::string_view option : {"api_key=", "headers={"})
        if (const std::size_t at = text.find(option); at != std::string_view::npos)
          blank_out(word + at + option.size());
  }
}

bool Keys::redact(std::string& text) const {
  bool found = false;
  const auto hide = [&](const std::string& lead, const std::string& secret) {
    if (!contains(text, lead + secret)) return;
    text = replace_all(text, lead + secret, lead + std::string(marker));
    found = true;
  };
  for (const std::string& secret : secrets_) hide("", secret);
  for (const auto& [lead, secret] : of_variables_) hide(lead, secret);
  return found;
}

Json Keys::redacted(const Json& value) const {
  if (value.is_string()) {
    std::string text = value.text();
    return redact(text) ? Json(std::move(text)) : value;
  }
  Json result = value.is_array() ? Json::array() : value;
  for (const Json& item : value.items()) result.push(redacted(item));
  for (const auto& [key, member] : value.members()) result.set(key, redacted(member));
  return result;
}

bool Keys::is_in(std::string_view text) const {
  const auto may_be_in = [&](const std::string& secret) {
    return contains(text, secret) || secret.find_first_of("\"\\\n\r\t") != std::string::npos;
  };
  return std::ranges::any_of(secrets_, may_be_in) ||
         std::ranges::any_of(of_variables_, may_be_in, &VariableSecret::text);
}

Fd Keys::hand_over(Command& command, const std::vector<std::string>& owners) const {
  Json given = Json::object();
  for (const std::string& owner : owners) given.set_if_any(owner, get(owner));
  return pass(command, given);
}

Fd Keys::hand_over_all(Command& command) const {
  Json given = Json::object();
  for (const auto& [owner, key] : keys_) given.set(owner, key);
  for (const auto& [name, value] : withheld_) given.set("$" + name, value);
  return pass(command, given);
}

}  // namespace raider
