#include "history.h"

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "common/os/error.h"

namespace raider {
namespace {

constexpr const char* unknown_outcome =
    "The run was interrupted before this call had a result. Its outcome is unknown: "
    "check what it did before you repeat it.";

/// Far more than any model's window holds.
constexpr std::size_t max_history_size = 32 * MiB;

void refuse_if(bool is_too_large) {
  if (is_too_large)
    throw Error("the history is larger than {}\nhint: 'raider session show' still prints it",
                size_text(max_history_size));
}

bool is_message(const Json& record) {
  return record["type"] == "message" && record["content"].is_string() &&
         (record["role"] == "user" || record["role"] == "assistant");
}

Json bare_message(const Json& message) {
  return record("message", {{"role", message["role"]}, {"content", message["content"]}});
}

/// Only the end of the journal tells whether a run got its answer, so each step waits with its run.
class Answers {
 public:
  void add(const Entry& entry) {
    if (entry.type == "history.cleared") *this = {};
    const bool replaces = entry.type == "history.compacted";
    if (!replaces && entry.type != "message") return;
    const Json json = entry.json();
    if (replaces && !json["history"].is_array()) return;
    Step step{.run = std::optional<std::string>(entry.run),
              .replaces = replaces,
              .size = entry.line.size()};
    for (const Json& item : replaces ? json["history"].items() : std::vector{json})
      if (is_message(item)) step.messages.push_back(bare_message(item));
    size_ += step.size;
    steps_.push_back(std::move(step));
    // A later compaction may yet make up for what goes here.
    for (; size_ > max_history_size; steps_.pop_front()) {
      size_ -= steps_.front().size;
      has_gap_ = true;
    }
  }

  [[nodiscard]] std::vector<Json> finish(const Outline& outline) const {
    std::vector<Json> messages;
    bool has_gap = has_gap_;
    for (const Step& step : steps_) {
      if (step.run && !outline.is_answered(*step.run)) continue;
      if (step.replaces) messages.clear();
      has_gap = has_gap && !step.replaces;
      messages.insert(messages.end(), step.messages.begin(), step.messages.end());
    }
    refuse_if(has_gap);
    return messages;
  }

 private:
  struct Step {
    std::optional<std::string> run;
    bool replaces = false;
    std::size_t size = 0;
    std::vector<Json> messages;
  };

  std::deque<Step> steps_;
  std::size_t size_ = 0;
  bool has_gap_ = false;
};

/// Any line may be missing, so what has lost its counterpart is completed or left out.
class Everything {
 public:
  void add(const Entry& entry) {
    if (entry.type == "run.started") {
      waiting_.clear();
      turn_ = nullptr;
    } else if (entry.type == "message" || entry.type == "model.turn" ||
               entry.type.starts_with("tool.") || entry.type.starts_with("history.")) {
      size_ += entry.line.size();
      if (size_ <= max_history_size || entry.type.starts_with("history.")) add(entry.json());
    }
  }

  std::vector<Json> finish(const Outline& /*outline*/) {
    refuse_if(size_ > max_history_size);
    return std::move(records_);
  }

 private:
  void add(Json json) {
    for (const char* key : {"v", "seq", "run", "time"}) json.erase(key);
    const Json type = json["type"];
    if (type == "history.cleared" || (type == "history.compacted" && json["history"].is_array())) {
      *this = {};
      for (Json& item : json["history"].items()) add(std::move(item));
    } else if (type == "model.turn") {
      turn_ = std::move(json);
    } else if (is_message(json)) {
      if (json["role"] == "user") turn_ = nullptr;
      push_after_turn(std::move(json));
    } else if (type == "tool.call" && json["call"].is_string() && json["name"].is_string()) {
      add_call(std::move(json));
    } else if (type == "tool.result" && json["content"].is_string()) {
      if (const auto place = waiting_.extract(json["call"].text()))
        records_[place.mapped()] = std::move(json);
    }
  }

  /// The place after a call is its result's, and says that there is none until it comes.
  void add_call(Json call) {
    if (!call["arguments"].is_object()) call.set("arguments", Json::object());
    push_after_turn(call);
    waiting_[call["call"].text()] = records_.size();
    records_.push_back(record("tool.result", {{"call", call["call"]},
                                              {"name", call["name"]},
                                              {"status", "failed"},
                                              {"content", unknown_outcome}}));
  }

  void push_after_turn(Json json) {
    if (!turn_.is_null()) records_.push_back(std::exchange(turn_, nullptr));
    records_.push_back(std::move(json));
  }

  std::vector<Json> records_;
  /// Of the lines since the history was last replaced.
  std::size_t size_ = 0;
  /// Held back until its first call or its message.
  Json turn_;
  std::map<std::string, std::size_t> waiting_;
};

template <class Collector>
History collect(JournalReader& reader) {
  Collector collector;
  std::string last_list;
  while (const auto entry = reader.next()) {
    if (entry->type == "history.cleared") last_list.clear();
    if (entry->type == "todo.updated") last_list = entry->line;
    collector.add(*entry);
  }
  History history{.records = collector.finish(reader.outline())};
  if (!last_list.empty())
    for (const Json& item : Json::parse(last_list)["todos"].items())
      if (item.has("id")) history.todos.push(item);
  return history;
}

}  // namespace

History History::read(JournalReader& reader, Depth depth) {
  return depth == Depth::full ? collect<Everything>(reader) : collect<Answers>(reader);
}

std::size_t History::messages() const {
  return static_cast<std::size_t>(std::ranges::count_if(records, is_message));
}

}  // namespace raider
