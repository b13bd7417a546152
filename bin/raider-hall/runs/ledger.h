#pragma once

#include <map>

#include "layout.h"
#include "runs/mission.h"

namespace raider {

/// What outlasts the Hall. A mission is the file NUMBER.queued before anyone hears that it was
/// accepted, and NUMBER.running before its process starts. So none is lost, and none runs twice.
class Ledger {
 public:
  explicit Ledger(Layout layout);

  struct Leftover {
    Mission mission;
    bool was_running;
  };
  /// Returns what an earlier Hall left unfinished, oldest first.
  std::vector<Leftover> recover();

  /// Gives it its number and id.
  void accept(Mission& mission);
  void store(const Mission& waiting) const;
  void mark_running(const Mission& mission) const;
  void strike(const Mission& mission) const;

  /// Empty if there is none.
  [[nodiscard]] std::string session_of(const std::string& binding) const;
  /// An empty session ends the binding.
  void bind(const std::string& binding, const std::string& session);
  void drop_bindings(const std::function<bool(const std::string&)>& is_obsolete);

 private:
  [[nodiscard]] std::string path_of(const Mission& mission, const char* stage) const;
  [[nodiscard]] std::string sessions_path() const { return layout_.state() + "/sessions.json"; }
  [[nodiscard]] std::string ids_path() const { return layout_.state() + "/ids.json"; }
  void save_bindings() const;
  std::string new_id(const std::string& slot);
  void note_id(const std::string& id);

  Layout layout_;
  std::map<std::string, std::string> bindings_;
  std::int64_t last_number_ = 0;
  /// How many ids each slot has had in the latest second.
  long second_ = 0;
  std::map<std::string, long> counts_;
};

}  // namespace raider
