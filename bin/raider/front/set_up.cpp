#include "front/set_up.h"

#include <sys/stat.h>

#include "common/json/jsonl.h"
#include "common/os/capture.h"
#include "common/os/files.h"
#include "common/raider/engines.h"
#include "common/raider/install.h"
#include "common/text/words.h"
#include "common/yaml/yaml_update.h"
#include "config/layout.h"
#include "front/menu.h"

namespace raider {
namespace {

bool is_local(const SetUpAnswers& answers) {
  return is_among(answers.provider, {"local", "ollama"});
}

const EngineFacts& engine_of(const SetUpAnswers& answers) {
  return find_engine(answers.provider == "local" ? "openai" : answers.provider);
}

Json missing(const char* name, const Menu& menu) {
  return Json::object({{"missing", name}, {"menu", menu.json()}});
}

Menu providers() {
  Menu menu("raider needs a model. Who serves it?");
  for (const EngineFacts& engine : engine_table())
    if (engine.needs_key && !engine.key_variable.empty())
      menu.add(std::string(engine.name), "with an API key", std::string(engine.name));
  menu.add("ollama", "on this machine or your own", "ollama");
  menu.add("local server", "llama.cpp, LM Studio, vLLM", "local");
  return menu;
}

Menu addresses(const SetUpAnswers& answers) {
  Menu menu("Where does it listen? Pick an address, or type one that starts with http.");
  const auto add = [&](const std::string& url, const char* whose) { menu.add(url, whose, url); };
  if (answers.provider == "ollama") {
    add("http://127.0.0.1:11434", "Ollama's usual");
  } else {
    add("http://127.0.0.1:8080/v1", "llama.cpp");
    add("http://127.0.0.1:1234/v1", "LM Studio");
    add("http://127.0.0.1:8000/v1", "vLLM");
  }
  menu.leave_open();
  return menu;
}

Menu key_question(const SetUpAnswers& answers) {
  Menu menu(fmt::format("Paste your {} API key. It is kept in {}, which only you can read.",
                        answers.provider, home_config_name));
  menu.make_secret();
  return menu;
}

/// The reply of an engine with these answers to `models`, which also tries the key or the address.
Json list_models(const SetUpAnswers& answers) {
  const std::string engine(engine_of(answers).name);
  Command command{.argv = {find_program("raider-engine"), "-e", engine, "-m", "any"},
                  .environment = {{"RAIDER_URL", std::nullopt}}};
  if (is_local(answers)) command.argv.push_back("--option=url=" + answers.url);
  Keys keys;
  if (!is_local(answers)) keys.set(engine, answers.api_key);
  const Fd handed = keys.hand_over(command, {engine});
  const Captured run =
      capture(command, record("models").dump() + '\n', {.seconds = 20, .yields_to_signal = true});
  return keys.redacted(Json::try_parse(run.out).value_or(Json::object({{"error", run.problem()}})));
}

Menu models(const SetUpAnswers& answers) {
  const Json listed = list_models(answers);
  const std::string usual(is_local(answers) ? "" : engine_of(answers).default_model);
  Menu menu(listed["details"].empty()
                ? fmt::format("No list of models came: {}\nGo back, or type a model's name.",
                              one_line(listed["error"].text(), 300))
                : "Which model? (window · US dollars per million tokens)");
  for (const Json& model : listed["details"].items()) {
    const std::string id = model["id"].text();
    menu.add(id, model_detail(model), id, id == usual);
  }
  if (listed["details"].empty() && !usual.empty()) menu.add(usual, "the default", usual);
  menu.leave_open();
  return menu;
}

Menu modes() {
  Menu menu("What may the model do without asking you? Shift-Tab changes it later.");
  menu.add("default", "read", "default");
  menu.add("acceptEdits", "read and edit files", "acceptEdits");
  menu.add("auto", "also run commands that only read", "auto");
  return menu;
}

/// A key or address that is in the file already would go to, or get, the wrong partner.
void refuse_to_mix(const SetUpAnswers& answers, const Settings& settings) {
  for (const Entry& entry : settings.entries) {
    if (entry.source != home_config_name ||
        !is_among(entry.key, {"url", "api_key", "api_key_command", "headers"}))
      continue;
    const bool is_for_all = entry.section.empty() || entry.section == "default";
    const bool is_replaced = entry.key == (is_local(answers) ? "url" : "api_key");
    if (is_for_all || (entry.section == engine_of(answers).name && !is_replaced))
      throw Error("the '{}' at {} would apply to this provider too\nhint: edit that file by hand",
                  entry.key, entry.place());
  }
}

void save(const SetUpAnswers& answers, const std::string& path) {
  const std::string engine(engine_of(answers).name);
  if (exists(path) && ::chmod(path.c_str(), 0600) != 0)
    throw SysError("cannot make '{}' private", path);
  if (is_local(answers))
    update_yaml_file(path, {engine, "url"}, answers.url);
  else
    update_yaml_file(path, {engine, "api_key"}, answers.api_key);
  update_yaml_file(path, {engine, "model"}, answers.model);
  update_yaml_file(path, {"permissions", "default_mode"}, answers.mode);
  update_yaml_file(path, {"engine"}, engine);
}

}  // namespace

bool needs_set_up(const Settings& settings) {
  if (settings.uses_provider || settings.home.empty()) return false;
  const Layers layers = settings.layers();
  for (const char* key : {"engine", "url", "api_key_command", "headers"})
    if (layers.last(key) != nullptr) return false;
  return find_engine(settings.engine.engine).needs_key &&
         settings.keys.get(settings.engine.engine).empty();
}

Json set_up(const SetUpAnswers& answers, const Settings& settings) {
  if (settings.home.empty()) throw Error("there is no HOME to keep the settings in");
  if (answers.provider.empty()) return missing("provider", providers());
  refuse_to_mix(answers, settings);
  if (is_local(answers) && !is_among(UrlOrigin::of(answers.url).scheme, {"http", "https"}))
    return missing("url", addresses(answers));
  if (!is_local(answers) && answers.api_key.empty())
    return missing("api_key", key_question(answers));
  if (answers.model.empty()) return missing("model", models(answers));
  if (!is_among(answers.mode, {"default", "acceptEdits", "auto"})) return missing("mode", modes());
  save(answers, home_config_file(settings));
  return Json::object({{"text", fmt::format("Saved in {}.", home_config_name)}});
}

}  // namespace raider
