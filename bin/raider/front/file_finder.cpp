#include "front/file_finder.h"

#include "common/os/error.h"
#include "common/raider/install.h"

namespace raider {

void FileFinder::find(const std::string& root, const std::string& query, Then then) {
  constexpr std::size_t most_waiting = 100;
  if (waiting_.size() >= most_waiting) throw Error("at most {} searches can wait", most_waiting);
  const auto fail = [this](const std::string& problem) {
    answer(Json::object({{"error", "raider-find-files " + problem}}));
  };
  if (!process_ || process_->exited())
    process_.emplace(
        poller_, Command{.argv = {libexec_path("raider-find-files")}},
        Coprocess::Handlers{.on_record = [this](Json found) { answer(found.erase("type")); },
                            .on_malformed = fail,
                            .on_exit =
                                [this, fail](ExitStatus status) {
                                  while (is_searching()) fail(status.text());
                                }});
  waiting_.push_back(std::move(then));
  process_->send(record("files", {{"root", root}, {"query", query}}));
}

void FileFinder::answer(Json members) {
  if (waiting_.empty()) return;
  const Then then = std::move(waiting_.front());
  waiting_.pop_front();
  then(std::move(members));
}

}  // namespace raider
