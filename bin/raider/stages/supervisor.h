#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "stages/stage.h"
#include "tools/tool.h"

namespace raider {

/// A call on its way to a tool.
struct Launch {
  std::string call;
  const Tool* tool = nullptr;
  Json arguments;
  std::string root;
  /// Becomes $RAIDER_CONTEXT.
  Json context = Json::object();
  /// Changes to the tool's environment; null removes a variable.
  Json environment;
  /// {"writable": [folders]} to run it in a sandbox.
  Json sandbox;
  /// The search keys that it declared, by owner.
  Json keys;
};

struct ToolResult {
  std::string status;
  std::string content;
  Json images;

  static ToolResult failed(std::string why) { return {"failed", std::move(why)}; }
  [[nodiscard]] bool ok() const { return status == "succeeded"; }
};

/// Our end of raider-supervise, which starts when it is first needed.
class Supervisor {
 public:
  explicit Supervisor(Control& control) : control_(control) {}
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  /// Gives it time to end the tools and to remove their state.
  ~Supervisor();

  void start(const Launch& launch);
  [[nodiscard]] bool has_result(const std::string& call) const { return results_.contains(call); }
  ToolResult take_result(const std::string& call);
  /// Ends the running calls and waits for their results.
  void cancel();

  /// What the call would change, if its tool can tell.
  std::string preview(const Launch& launch);
  /// Real paths on the machine where the tools run. Throws an Error if one cannot be resolved.
  std::vector<std::string> resolve(const std::string& root, const std::vector<std::string>& paths);
  /// Empties the state that tools keep for a "run" or a "conversation".
  void reset(std::string_view scope);

  /// What background jobs have to tell the model, since the last call of this.
  std::vector<std::string> take_notices() { return std::exchange(notices_, {}); }

  void dismiss();

 private:
  void send(const Json& record);
  void send_call(const Launch& launch, bool as_preview);
  void on_record(const Json& record);

  Control& control_;
  std::optional<Stage> stage_;
  std::set<std::string> running_;
  std::map<std::string, ToolResult> results_;
  std::vector<std::string> notices_;
  std::int64_t resolutions_ = 0;
  Json resolved_;
};

}  // namespace raider
