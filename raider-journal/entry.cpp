#include "entry.h"

#include "common/json/json_scan.h"

namespace raider {
namespace {

class Skimmer final : public JsonVisitor {
 public:
  Entry entry;
  bool has_type = false;

  void open(bool /*is_object*/) override {
    scalar(true);  // not null, and of no type that a field has
    ++depth_;
  }
  void close() override { --depth_; }
  void key(std::string_view name) override {
    if (depth_ == 1) key_ = name;
  }
  void scalar(const JsonScalar& value) override {
    if (depth_ != 1) return;
    const bool is_null = std::holds_alternative<std::nullptr_t>(value);
    if (key_ == "type") has_type = !is_null;
    if (key_ == "notification") entry.is_notification = !is_null;
    if (const auto* text = std::get_if<std::string_view>(&value)) take_text(*text);
    if (const auto* number = std::get_if<std::uint64_t>(&value); number != nullptr && key_ == "seq")
      entry.seq = static_cast<std::int64_t>(*number);
  }

 private:
  void take_text(std::string_view text) {
    if (key_ == "type") entry.type = text;
    if (key_ == "run") entry.run = text;
    if (key_ == "content") entry.content = text;
    if (key_ == "status") entry.status = text;
    if (key_ == "role") entry.role = text;
    if (key_ == "call") entry.call = text;
    if (key_ == "name") entry.name = text;
  }

  std::string_view key_;
  int depth_ = 0;
};

}  // namespace

std::optional<Entry> Entry::of(std::string_view line, std::string& scratch) {
  Skimmer skimmer;
  if (!scan_json(line, scratch, skimmer) || !skimmer.has_type) return std::nullopt;
  skimmer.entry.line = line;
  return skimmer.entry;
}

}  // namespace raider
