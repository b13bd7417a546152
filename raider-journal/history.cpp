#include "history.h"

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "common/os/error.h"
#include "last_run.h"
#include "rewinds.h"

namespace raider {
namespace {

constexpr const char* unknown_outcome =
    "The run was interrupted before this call had a result. Its outcome is unknown: "
    "check what it did before you repeat it.";

/// Far more than any model's window holds.
constexpr std::size_t max_history_size = 32 * MiB;
/// Past this, the oldest images are left out.
constexpr std::size_t max_images_size = 64 * MiB;

void refuse_if(bool is_too_large) {
  if (is_too_large)
    throw Error(
        "the history is larger than {}\nhint: '--history answers' leaves out the tool "
        "calls, and 'raider session show' prints it all",
        size_text(max_history_size));
}

bool is_message(const Json& record) {
  return record["type"] == "message" && record["content"].is_string() &&
         (record["role"] == "user" || record["role"] == "assistant");
}

std::size_t size_of_images(const Entry& entry, const Json& record) {
  std::size_t size = 0;
  for (const Json& image : record["images"].items()) size += image["data"].text().size();
  return std::min(size, entry.line.size());
}

/// Adds what an event has beyond the engine's record, since a fork writes results to its journal.
Json whole_result(Json result) {
  if (!result.has("ok") && result.has("status")) result.set("ok", result["status"] == "succeeded");
  if (!result.has("size")) result.set("size", count_characters(result["content"].text()));
  return result;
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
              .size = entry.line.size() - size_of_images(entry, json)};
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
      has_model_ = false;
    } else if (entry.type.starts_with("history.")) {
      add(entry.json());
    } else if (is_said(entry.type) && size_ <= max_history_size) {
      Json json = entry.json();
      const std::size_t images = size_of_images(entry, json);
      size_ += entry.line.size() - images;
      add(std::move(json));
      if (images > 0) limit_images(images);
    }
  }

  std::vector<Json> finish(const Outline& /*outline*/) {
    refuse_if(size_ > max_history_size);
    return std::move(records_);
  }

 private:
  static bool is_said(std::string_view type) {
    return type == "message" || type == "model.turn" || type == "model.unfinished" ||
           type == "tool.call" || type == "tool.result";
  }

  void limit_images(std::size_t added) {
    images_size_ += added;
    for (auto old = records_.begin(); images_size_ > max_images_size && old != records_.end();
         ++old) {
      for (const Json& image : (*old)["images"].items())
        images_size_ -= std::min(images_size_, image["data"].text().size());
      old->erase("images");
    }
  }

  void add(Json json) {
    for (const char* key : {"v", "seq", "run", "time"}) json.erase(key);
    const Json type = json["type"];
    has_model_ = has_model_ || type == "message" || type == "model.turn";
    if (type == "history.cleared" || (type == "history.compacted" && json["history"].is_array())) {
      *this = {};
      for (Json& item : json["history"].items()) add(std::move(item));
    } else if (type == "model.turn") {
      turn_ = std::move(json);
    } else if (type == "model.unfinished") {
      records_.push_back(std::move(json));
    } else if (is_message(json)) {
      if (json["role"] == "user") turn_ = nullptr;
      push_after_turn(std::move(json));
    } else if (type == "tool.call" && json["call"].is_string() && json["name"].is_string()) {
      add_call(std::move(json));
    } else if (type == "tool.result" && json["content"].is_string()) {
      if (const auto place = waiting_.extract(json["call"].text()))
        records_[place.mapped()] = whole_result(std::move(json));
    }
  }

  /// The place after a call is its result's, and says that there is none until it comes.
  void add_call(Json call) {
    if (!has_model_) return;
    // The model is given its own words back, not the call that they stood for.
    if (const Json sent = call["sent"]; sent["name"].is_string())
      call.set("name", sent["name"]).set("arguments", sent["arguments"]).erase("sent");
    if (!call["arguments"].is_object()) call.set("arguments", Json::object());
    push_after_turn(call);
    waiting_[call["call"].text()] = records_.size();
    records_.push_back(whole_result(record("tool.result", {{"call", call["call"]},
                                                           {"name", call["name"]},
                                                           {"status", "failed"},
                                                           {"content", unknown_outcome}})));
  }

  void push_after_turn(Json json) {
    if (!turn_.is_null()) records_.push_back(std::exchange(turn_, nullptr));
    records_.push_back(std::move(json));
  }

  std::vector<Json> records_;
  /// Of the lines since the history was last replaced.
  std::size_t size_ = 0;
  std::size_t images_size_ = 0;
  /// False in a run that only carries out a front end's call, which the model never saw.
  bool has_model_ = true;
  /// Held back until its first call or its message.
  Json turn_;
  std::map<std::string, std::size_t> waiting_;
};

template <class Collector>
History collect(JournalReader& reader, const Rewinds& known = {}) {
  Collector collector;
  std::string last_list;
  LastRun last_run;
  Rewinds found;
  for (std::size_t place = 0; const auto entry = reader.next(); ++place) {
    last_run.add(*entry);
    found.add(*entry, place);
    if (known.has_dropped(place)) continue;
    if (entry->type == "history.cleared") last_list.clear();
    if (entry->type == "todo.updated") last_list = entry->line;
    collector.add(*entry);
  }
  // A rewind comes after what it takes back, so a journal that has one is read twice.
  if (known.empty() && !found.empty()) {
    reader.start_over();
    return collect<Collector>(reader, found);
  }
  History history{.records = collector.finish(reader.outline()),
                  .last_run = last_run.to_json(),
                  .notes = reader.notes_since_resume(last_run.known_damage())};
  if (!last_list.empty())
    for (const Json& item : Json::parse(last_list)["todos"].items())
      if (item.has("id")) history.todos.push(item);
  return history;
}

}  // namespace

History::Depth History::depth_named(const std::string& name) {
  if (name != "answers" && name != "full")
    throw UsageError("--history takes 'answers' or 'full', not '{}'", name);
  return name == "full" ? Depth::full : Depth::answers;
}

History History::read(JournalReader& reader, Depth depth) {
  return depth == Depth::full ? collect<Everything>(reader) : collect<Answers>(reader);
}

std::size_t History::messages() const {
  return static_cast<std::size_t>(std::ranges::count_if(records, is_message));
}

}  // namespace raider
