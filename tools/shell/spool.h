#pragma once

#include <string>
#include <string_view>

#include "common/os/fd.h"
#include "common/text/text.h"

namespace raider {

/// Keeps all of a long output in a file of the state folder, which the model may read. A tool that
/// runs alone or finds the disk full keeps none.
class Spool {
 public:
  static constexpr std::size_t max_size = 32 * MiB;

  /// Up to `short_size` bytes, the output makes no file.
  explicit Spool(std::size_t short_size) : short_size_(short_size) {}

  void append(std::string_view bytes);
  /// Makes the file now, however short the output is.
  void open();

  /// Returns the file's name in the state folder, which is empty while there is no file.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::string content() const;

  /// A sentence that tells the model where the file of that name is; empty if it is gone.
  static std::string whereabouts(const std::string& name);

 private:
  void write(std::string_view bytes);

  std::size_t short_size_;
  std::string start_;
  bool was_opened_ = false;
  std::string name_;
  Fd file_;
  std::size_t size_ = 0;
};

}  // namespace raider
