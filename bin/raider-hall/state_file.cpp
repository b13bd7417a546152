#include "state_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>

#include "common/os/error.h"
#include "common/os/fd.h"
#include "common/os/files.h"
#include "common/os/paths.h"

namespace raider {
namespace {

constexpr int state_version = 1;

void sync_folder_of(const std::string& path) {
  ::fsync(Fd::open(parent_of(path), O_RDONLY | O_DIRECTORY).get());
}

}  // namespace

Json read_state(const std::string& path) {
  const auto text = read_file_if_exists(path);
  if (!text) return {};
  Json state;
  try {
    state = Json::parse(without_bom(*text));
    if (!state.is_object()) throw Error("it is no JSON object");
  } catch (const Error& error) {
    throw Error("the state file '{}' is damaged: {}\nhint: repair it, or move it away", path,
                error.what());
  }
  if (state["version"].integer() > state_version)
    throw Error("the state file '{}' has version {}\nhint: use the newer raider that wrote it",
                path, state["version"].integer());
  return state;
}

void write_state(const std::string& path, Json state) {
  write_atomically(path, state.set("version", state_version).dump() + '\n', 0600);
  sync_folder_of(path);
}

void rename_state(const std::string& from, const std::string& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) throw SysError("cannot rename '{}'", from);
  sync_folder_of(to);
}

}  // namespace raider
