#include "stages/resumed_session.h"

#include <algorithm>

#include "common/os/capture.h"
#include "common/raider/engines.h"
#include "common/raider/install.h"
#include "config/options/table.h"
#include "config/trust/claims.h"

namespace raider {
namespace {

/// The `url` option without a password or a query, either of which may be secret.
std::string server_of(const Settings& settings) {
  std::string url = settings.engine.options["url"].text();
  url = url.substr(0, url.find('?'));
  const std::size_t scheme = url.find("://");
  const std::size_t host = scheme == std::string::npos ? 0 : scheme + 3;
  if (const std::size_t at = url.rfind('@', url.find('/', host));
      at != std::string::npos && at >= host)
    url.erase(host, at + 1 - host);
  while (url.ends_with('/')) url.pop_back();
  return url;
}

/// Null if there is no such session, which the journal reports when it is opened.
Json last_run_of(const Options& options, const std::string& root) {
  Command command{.argv = {find_program("raider-journal"), "last-run", "-r", root}};
  if (options.session) command.argv.push_back("--session=" + *options.session);
  return Json::try_parse(capture(command).out).value_or(Json());
}

/// Whether a flag or a variable sets this key, and so speaks of this very run.
bool is_asked_for(const Settings& settings, std::string_view key) {
  const Entry* entry = settings.layers().last(key);
  return entry != nullptr && (entry->source.starts_with('-') || entry->source.starts_with("env "));
}

class Follower {
 public:
  Follower(Options& options, Settings& settings, Json last_run)
      : options_(options), settings_(settings), last_(std::move(last_run)) {}

  void keep_limits() {
    const std::optional<Mode> mode = mode_named(last_["permission_mode"].text());
    if (mode && *mode < settings_.permissions.mode && !options_.mode) {
      add_flag("permission-mode", std::string(name_of(*mode)));
      notes_.push_back(fmt::format(
          "the session stays in the mode {}; --permission-mode chooses another", name_of(*mode)));
    }
    const Sandbox sandbox = sandbox_named(last_["sandbox"].text()).value_or(Sandbox::off);
    if (sandbox > settings_.permissions.sandbox && !options_.sandbox) {
      add_flag("sandbox", std::string(name_of(sandbox)));
      notes_.emplace_back("the session stays in its sandbox; --sandbox=off ends that");
    }
  }

  void keep_model() {
    const std::string engine = last_["engine"].text();
    // A scripted model is no provider to stay with.
    if (engine.empty() || engine == "replay") return;
    const bool keeps_model = last_.has("model") && !is_asked_for(settings_, "model");
    const bool is_directed = is_asked_for(settings_, "engine") || is_asked_for(settings_, "url");
    if (last_.has("provider") && options_.provider.empty() && !is_directed) choose_provider();
    if (!options_.provider.empty()) {
      if (keeps_model && last_["provider"].text() == options_.provider)
        add_flag("model", last_["model"].text());
      return;
    }
    if (engine != settings_.engine.engine && !is_asked_for(settings_, "engine"))
      add_flag("engine", engine);
    reload();
    if (engine != settings_.engine.engine) return;
    if (!is_directed && !is_asked_for(settings_, "url")) keep_server();
    if (keeps_model && last_["model"].text() != settings_.engine.model)
      add_flag("model", last_["model"].text());
  }

  void finish() {
    reload();
    for (std::string& note : notes_) settings_.warnings.push_back(std::move(note));
  }

 private:
  /// A journal can be edited, so it only chooses among the aliases that the user has stored.
  void choose_provider() {
    const std::string provider = last_["provider"].text();
    if (!settings_.providers.has(provider))
      throw UsageError(
          "the session was held with the provider '{0}'\nhint: go on with --provider {0}, or "
          "choose another engine with -e",
          one_line(provider, 200));
    add_flag("provider", provider);
  }

  void keep_server() {
    const std::string server = server_of(settings_);
    if (last_.has("url")) {
      if (last_["url"].text() != server) choose_server();
      return;
    }
    // An older journal does not name its server. A model other than today's may have had its own.
    const std::string& engine = settings_.engine.engine;
    if (server.empty() && !is_loopback_url(find_engine(engine).url) && last_.has("model") &&
        last_["model"].text() != settings_.engine.model)
      throw UsageError(
          "the session was held with the model '{}', on a server that its journal does not "
          "name\nhint: name it with -o url=, or agree to the engine's own host with -e {}",
          one_line(last_["model"].text(), 100), engine);
  }

  /// For the same reason no key goes to a journal's address, and no prompt leaves the machine.
  void choose_server() {
    const std::string url = last_["url"].text();
    if (!is_loopback_url(url))
      throw UsageError(
          "the session was held with {}, and today's settings would send it elsewhere\nhint: name "
          "its server with -o url=, or agree to today's with -e {}",
          url.empty() ? "the engine's own host" : "'" + one_line(url, 200) + "'",
          settings_.engine.engine);
    add_flag("option", "url=" + url);
    add_flag("option", "keyless=true");
  }

  void add_flag(const std::string& name, const std::string& value) {
    for (const OptionSection& section : option_table(options_))
      for (const Option& option : section.options)
        if (option.name() == name) option.apply(value);
    options_.forwarded.push_back(fmt::format("--{}={}", name, value));
    is_stale_ = true;
  }

  void reload() {
    if (std::exchange(is_stale_, false)) settings_ = Settings::load(options_, settings_.given_keys);
  }

  Options& options_;
  Settings& settings_;
  const Json last_;
  std::vector<std::string> notes_;
  bool is_stale_ = false;
};

}  // namespace

Json facts_for_resume(const Options& options, const Settings& settings) {
  Json facts = Json::object({{"url", server_of(settings)}});
  if (const Json sandbox = settings.layers().value("sandbox"); sandbox != "off")
    facts.set_if_any("sandbox", sandbox);
  return facts.set_if_any("provider", options.provider);
}

bool wants_full_history(const Options& options, const Settings& settings) {
  const Entry* entry = settings.layers().last("history");
  const auto is_flag = [](const std::string& word) { return word.starts_with("--history="); };
  if (entry == nullptr || std::ranges::any_of(options.forwarded, is_flag))
    return options.full_history;
  if (entry->value != "full" && entry->value != "answers")
    throw ConfigError("{}: 'history' must be 'full' or 'answers'", entry->place());
  return entry->value == "full";
}

void follow_resumed_session(Options& options, Settings& settings) {
  if (!options.resumes()) return;
  options.full_history = wants_full_history(options, settings);
  const Json last_run = last_run_of(options, settings.root);
  if (!last_run.has("id")) return;
  // Another raider may start a newer session before the journal opens this one.
  options.session = last_run["id"].text();
  options.continues = false;
  Follower follower(options, settings, last_run);
  follower.keep_limits();
  follower.keep_model();
  follower.finish();
}

}  // namespace raider
