#include "reader.h"

#include <unistd.h>

#include <span>

#include "common/os/error.h"

namespace raider {
namespace {

std::vector<std::string> crash_notes(const std::vector<std::size_t>& damaged,
                                     std::span<const RunOutline> runs) {
  std::vector<std::string> notes;
  if (!damaged.empty())
    notes.push_back(fmt::format("skipped damaged lines: {}", line_numbers_text(damaged)));
  for (const RunOutline& run : runs)
    if (!run.has_ended)
      notes.push_back(
          fmt::format("run {} never ended and counts as interrupted", one_line(run.id, 40)));
  for (const RunOutline& run : runs)
    for (const CallOutline& call : run.unknown_calls)
      notes.push_back(fmt::format("call {} ({}) of run {} has no result: its outcome is unknown",
                                  one_line(call.call, 40), one_line(call.name, 80),
                                  one_line(run.id, 40)));
  return notes;
}

}  // namespace

std::optional<Entry> JournalReader::next() {
  while (!is_at_end_run_) {
    try {
      if (const auto line = lines_.next()) {
        if (auto entry = Entry::of(*line, scratch_)) {
          is_at_end_run_ = !end_run_.empty() && entry->run == end_run_;
          if (is_at_end_run_) break;
          outline_.add(*entry);
          return entry;
        }
        damaged_.push_back(lines_.line_number());
        continue;
      }
    } catch (const Error&) {
      damaged_.push_back(lines_.line_number());
      continue;
    }
    if (!has_more_) break;
    has_more_ = lines_.fill(fd_.get());
  }
  if (!end_run_.empty() && !is_at_end_run_)
    throw UsageError("the session has no run '{}'\nhint: 'raider session show' names its runs",
                     one_line(end_run_, 40));
  return std::nullopt;
}

Json JournalReader::first_record() {
  const auto entry = next();
  return entry ? entry->json() : Json();
}

void JournalReader::skip_to_end() {
  while (next()) continue;
}

void JournalReader::start_over() {
  if (::lseek(fd_.get(), 0, SEEK_SET) != 0) throw SysError("cannot read the journal again");
  JournalReader fresh(std::move(fd_));
  fresh.stop_before(end_run_);
  *this = std::move(fresh);
}

std::vector<std::string> JournalReader::notes() const {
  return crash_notes(damaged_, outline_.runs());
}

std::vector<std::string> JournalReader::notes_since_resume(std::size_t known_damage) const {
  const std::span runs(outline_.runs());
  return crash_notes(damaged_.size() > known_damage ? damaged_ : std::vector<std::size_t>{},
                     runs.empty() ? runs : runs.last(1));
}

std::string line_numbers_text(const std::vector<std::size_t>& numbers) {
  std::string text;
  for (const std::size_t number : numbers)
    text += fmt::format("{}{}", text.empty() ? "" : ", ", number);
  return one_line(text, 200);
}

}  // namespace raider
