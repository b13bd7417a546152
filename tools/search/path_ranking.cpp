#include "path_ranking.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include "common/text/text.h"

namespace raider {
namespace {

bool has_in_order(std::string_view text, std::string_view letters) {
  std::size_t at = 0;
  return std::ranges::all_of(letters, [&](char letter) {
    at = text.find(letter, at);
    return at++ != std::string_view::npos;
  });
}

/// A smaller number is a better fit.
std::optional<int> fit_of(std::string_view path, std::string_view query) {
  if (!has_in_order(path, query) || (path == query && path.ends_with('/'))) return std::nullopt;
  const std::string_view name = path.substr(path.rfind('/', path.size() - 2) + 1);
  if (name.starts_with(query) || (contains(query, "/") && path.starts_with(query))) return 0;
  if (contains(name, query)) return 1;
  return contains(path, query) ? 2 : 3;
}

}  // namespace

PathRanking::PathRanking(const std::vector<std::string>& files) {
  const auto add = [this](std::string_view path) {
    paths_.push_back({std::string(path), lower_case(path)});
  };
  std::string_view last;
  for (const std::string_view file : files) {
    for (std::size_t at = 0; (at = file.find('/', at) + 1) != 0;)
      if (!last.starts_with(file.substr(0, at))) add(file.substr(0, at));
    add(last = file);
  }
}

std::vector<std::string> PathRanking::best(std::string_view query, std::size_t count) const {
  const std::string wanted = lower_case(query);
  std::vector<std::tuple<int, bool, std::ptrdiff_t, std::size_t, std::size_t>> ranks;
  for (std::size_t i = 0; i < paths_.size(); ++i) {
    const std::string& path = paths_[i].lower;
    if (const auto fit = fit_of(path, wanted))
      ranks.emplace_back(*fit, path.starts_with('.') || contains(path, "/."),
                         std::count(path.begin(), path.end() - 1, '/'),
                         wanted.empty() ? 0 : path.size(), i);
  }
  const auto end = ranks.begin() + static_cast<std::ptrdiff_t>(std::min(count, ranks.size()));
  std::partial_sort(ranks.begin(), end, ranks.end());
  std::vector<std::string> found;
  for (auto rank = ranks.begin(); rank != end; ++rank)
    found.push_back(paths_[std::get<4>(*rank)].text);
  return found;
}

}  // namespace raider
