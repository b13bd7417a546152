#include "piped_child.h"

namespace raider {

PipedChild PipedChild::start(Command command) {
  Pipe in = Pipe::for_writer();
  Pipe out = Pipe::create();
  Pipe errors = Pipe::create();
  command.descriptors.insert({{0, in.read.get()}, {1, out.write.get()}, {2, errors.write.get()}});
  return {Child::spawn(command), std::move(in.write), std::move(out.read), std::move(errors.read)};
}

}  // namespace raider
