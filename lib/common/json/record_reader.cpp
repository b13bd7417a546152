#include "common/json/record_reader.h"

#include <poll.h>

#include "common/os/error.h"

namespace raider {

RecordReader::RecordReader(Poller& poller, Fd fd, Handlers handlers)
    : fd_(std::move(fd)),
      handlers_(std::move(handlers)),
      readable_(poller.on_readable(fd_.get(), [this] { read(); })) {}

void RecordReader::drain() {
  while (fd_ && is_ready(fd_.get(), POLLIN)) read();
}

void RecordReader::read() {
  const bool more = lines_.fill(fd_.get());
  while (auto record = next()) handlers_.on_record(std::move(*record));
  if (more) return;
  readable_.reset();
  fd_.close();
  if (handlers_.on_end) handlers_.on_end();
}

std::optional<Json> RecordReader::next() {
  while (true) {
    try {
      const auto line = lines_.next();
      if (!line) return std::nullopt;
      return handlers_.parse(*line);
    } catch (const Error& error) {
      handlers_.on_malformed(fmt::format("line {}: {}", lines_.line_number(), error.what()));
    }
  }
}

}  // namespace raider
