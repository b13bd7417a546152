#include "common/raider/scratch_folder.h"

#include <unistd.h>

#include <array>
#include <climits>

#include "common/os/error.h"
#include "common/os/files.h"
#include "common/raider/install.h"

namespace raider {

ScratchFolder::ScratchFolder(const std::string& prefix) {
  Pipe out = Pipe::create();
  holder_.emplace(Child::spawn({.argv = {find_program("raider-checkpoint"), "hold", prefix},
                                .descriptors = {{0, lifeline_.read.get()}, {1, out.write.get()}},
                                .group = Group::session,
                                .blocks_signals = true}));
  lifeline_.read.close();
  out.write.close();
  std::array<char, PATH_MAX> line;  // no more than a pipe passes in one piece
  const std::size_t size = read_some(out.read.get(), line);
  if (size == 0) throw Error("there is no place for a copy in '{}'", temporary_root());
  path_.assign(line.data(), size - 1);
}

ScratchFolder::~ScratchFolder() {
  if (!holder_) return;
  const bool is_held = ::write(lifeline_.write.get(), "\n", 1) == 1;
  lifeline_.write.close();
  if (is_held) holder_->wait();
  remove_tree(path_);  // if the holder was killed
}

}  // namespace raider
