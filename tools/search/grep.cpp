#include "grep.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <memory>

#include "common/os/parallel.h"
#include "common/os/paths.h"
#include "common/tool/exclusions.h"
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
  bool was_hurried = false;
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
                               const GrepQuery& query, bool is_named) {
  std::vector<FileResult> results(files.size());
  std::atomic<std::size_t> lines = 0;
  in_parallel(files.size(), [&] {
    return [&, matcher = LineMatcher(query),
            loader = std::make_shared<TextLoader>(is_named)](std::size_t i) mutable {
      const auto [text, problem, changed] = loader->load(files[i]);
      results[i] = {lines_for(query, matcher, relative_to(files[i], root), text), problem, changed,
                    matcher.has_hurried()};
      // Files are listed newest first, which takes them all.
      if (query.mode == Mode::files || results[i].lines.empty()) return true;
      return (lines += results[i].lines.size()) < query.lines_needed();
    };
  });
  return results;
}

}  // namespace

std::string grep(const CallContext& context, const std::string& start, const GrepQuery& query) {
  Found found = find_files(context, start, query.filters);
  const bool is_named = found.files.size() == 1 && found.files[0] == start;
  const Exclusions exclusions(context);
  const std::size_t secrets = std::erase_if(
      found.files, [&](const std::string& path) { return exclusions.is_secret(path); });
  bool was_hurried = false;
  const bool has_groups = query.mode == Mode::content && query.before + query.after > 0;
  std::vector<std::string> lines;
  std::vector<Problem> problems;
  std::vector<timespec> times;
  for (FileResult& result : search(found.files, context.root, query, is_named)) {
    // How far other threads got beyond this is chance, and must not show.
    if (query.mode != Mode::files && lines.size() >= query.lines_needed()) break;
    if (has_groups && !lines.empty() && !result.lines.empty()) lines.emplace_back("--");
    std::ranges::move(result.lines, std::back_inserter(lines));
    if (!result.lines.empty()) times.push_back(result.changed);
    was_hurried |= result.was_hurried;
    problems.push_back(result.problem);
  }
  if (query.mode == Mode::files) sort_newest_first(lines, times);

  Report report(found, context);
  if (query.was_escaped) report.note("The pattern is no regex, so it was taken as plain text.");
  if (was_hurried)
    report.note("The pattern is slow, so matches that span many lines may be missed.");
  report.note_left_out(secrets, "Secret files, not searched");
  report.note_left_out(std::ranges::count(problems, Problem::binary), "Binary files, not searched");
  report.note_left_out(
      std::ranges::count(problems, Problem::too_large),
      fmt::format("Files over {}, not searched",
                  size_text(is_named ? TextLoader::max_named_size : TextLoader::max_size)));
  if (count_characters(query.pattern) != query.pattern.size())
    report.note_left_out(std::ranges::count(problems, Problem::not_utf8),
                         "Files that are not UTF-8, in which only ASCII can match");
  report.note_left_out(std::ranges::count(problems, Problem::unreadable),
                       "Files that could not be read");
  const std::size_t end = query.offset + report.show(lines, query.offset, query.limit);
  if (end < lines.size()) report.note(fmt::format("There is more. Continue with offset={}.", end));
  if (!lines.empty() && query.offset >= lines.size())
    report.note(fmt::format("The offset is past the last of {} lines.", lines.size()));
  return report.text();
}

}  // namespace raider
