#pragma once

#include <string>

namespace raider {

/// Where a Hall keeps things.
struct Layout {
  /// The Hall's folder is given as a real path.
  std::string root;

  [[nodiscard]] std::string config() const { return root + "/.raider-hall.yml"; }
  [[nodiscard]] std::string socket() const { return root + "/.raider-hall.socket"; }
  [[nodiscard]] std::string pid_file() const { return root + "/.raider-hall.pid"; }
  [[nodiscard]] std::string folder() const { return root + "/.raider-hall"; }
  [[nodiscard]] std::string lock() const { return folder() + "/lock"; }
  [[nodiscard]] std::string daemon_log() const { return folder() + "/hall.log"; }
  [[nodiscard]] std::string logs() const { return folder() + "/logs"; }
  [[nodiscard]] std::string state() const { return folder() + "/state"; }
  [[nodiscard]] std::string missions() const { return state() + "/missions"; }
  [[nodiscard]] std::string slot_log(const std::string& slot) const {
    return logs() + '/' + slot + ".log";
  }
  [[nodiscard]] std::string events(const std::string& id) const {
    return logs() + '/' + id + ".events.jsonl";
  }
};

}  // namespace raider
