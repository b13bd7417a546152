#include "grep.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <memory>

#include "common/os/parallel.h"
#include "common/os/paths.h"
#include "line_matcher.h"
#include "newest_first.h"
#include "report.h"
#include "text_loader.h"

namespace raider {
namespace {

using Mode = GrepQuery::Mode;
using Problem = TextLoader::Problem;

struct FileResult {
  std::vector<std::string> lines;
  Problem problem = Problem::none;
  timespec changed{};
};

std::vector<std::string> lines_for(const GrepQuery& query, const LineMatcher& matcher,
                                   const std::string& name, std::string_view text) {
  if (query.mode == Mode::content) return matcher.excerpt(name, text);
  const std::size_t limit = query.mode == Mode::files ? 1 : text.size();
  const std::size_t count = matcher.matching_lines(text, limit).size();
  if (count == 0) return {};
  return {query.mode == Mode::files ? name : fmt::format("{}:{}", name, count)};
}

std::vector<FileResult> search(const std::vector<std::string>& files, const std::string& root,
                               const GrepQuery& query) {
  std::vector<FileResult> results(files.size());
  std::atomic<std::size_t> lines = 0;
  in_parallel(files.size(), [&] {
    return [&, matcher = LineMatcher(query),
            loader = std::make_shared<TextLoader>()](std::size_t i) mutable {
      const auto [text, problem, changed] = loader->load(files[i]);
      results[i] = {lines_for(query, matcher, relative_to(files[i], root), text), problem, changed};
      // Files are listed newest first, which takes them all.
      if (query.mode == Mode::files || results[i].lines.empty()) return true;
      return (lines += results[i].lines.size()) < query.lines_needed();
    };
  });
  return results;
}

}  // namespace

std::string grep(const CallContext& context, const std::string& start, const GrepQuery& query) {
  const Found found = find_files(context, start, query.filters);
  const bool has_groups = query.mode == Mode::content && query.before + query.after > 0;
  std::vector<std::string> lines;
  std::vector<Problem> problems;
  std::vector<timespec> times;
  for (FileResult& result : search(found.files, context.root, query)) {
    // How far other threads got beyond this is chance, and must not show.
    if (query.mode != Mode::files && lines.size() >= query.lines_needed()) break;
    if (has_groups && !lines.empty() && !result.lines.empty()) lines.emplace_back("--");
    std::ranges::move(result.lines, std::back_inserter(lines));
    if (!result.lines.empty()) times.push_back(result.changed);
    problems.push_back(result.problem);
  }
  if (query.mode == Mode::files) sort_newest_first(lines, times);

  Report report(found);
  report.note_left_out(std::ranges::count(problems, Problem::too_large),
                       "Files over 10 MiB, not searched");
  report.note_left_out(std::ranges::count(problems, Problem::unreadable),
                       "Files that could not be read");
  const std::size_t end = query.offset + report.show(lines, query.offset, query.limit);
  if (end < lines.size()) report.note(fmt::format("There is more. Continue with offset={}.", end));
  if (!lines.empty() && query.offset >= lines.size())
    report.note(fmt::format("The offset is past the last of {} lines.", lines.size()));
  return report.text();
}

}  // namespace raider
