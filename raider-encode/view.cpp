#include "view.h"

#include "common/encoding/format.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::size_t result_characters = 1000;

bool is_internal(std::string_view type) {
  return type == "model.turn" || type == "model.unfinished" || type == "notice" ||
         type == "session.created" || type == "history.cleared" || type == "history.rewound" ||
         type.starts_with("turn.");
}

void cut_result(Json& result) {
  if (!result.has("size")) result.set("size", count_characters(result["content"].text()));
  const std::string_view whole = result["content"].text();
  const std::string_view start = first_characters(whole, result_characters);
  const bool is_cut = start.size() < whole.size();
  if (is_cut) result.set("content", start);
  result.set("truncated", is_cut || result["truncated"].flag());
}

}  // namespace

std::optional<Json> StreamView::of(Json event) {
  const std::string type = event["type"].text();
  if (is_internal(type) || (type.ends_with(".delta") && !with_deltas_) ||
      (type == "message" && event["role"] != "assistant"))
    return std::nullopt;
  if (type == "run.started")
    seq_ = 0;
  else
    event.erase("run");
  if (type == "tool.result") cut_result(event);
  if (type == "history.compacted") event.erase("history");
  event.erase("v").erase("images").set("version", format_version).set("seq", ++seq_);
  if (type == "run.finished") seq_ = 0;
  return event;
}

Json document_of(Json finished) {
  for (const char* key : {"type", "time", "seq", "run", "v"}) finished.erase(key);
  finished.set("version", format_version);
  return finished;
}

}  // namespace raider
