#include "hosts.h"

#include <algorithm>

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

std::string_view without(std::string_view prefix, std::string_view host) {
  return host.substr(host.starts_with(prefix) ? prefix.size() : 0);
}

}  // namespace

bool is_named_by(const std::string& host, const std::vector<std::string>& patterns) {
  return std::ranges::any_of(patterns, [&](const std::string& given) {
    const std::string pattern = lower_case(given);
    return pattern.starts_with("*.") ? host.ends_with(pattern.substr(1))
                                     : pattern == host || pattern == "[" + host + "]";
  });
}

bool is_same_site(const Url& from, const Url& to) {
  const bool steps_up =
      from.scheme == "http" && from.port == "80" && to.scheme == "https" && to.port == "443";
  return without("www.", from.host) == without("www.", to.host) &&
         (steps_up || (from.scheme == to.scheme && from.port == to.port));
}

DomainFilter::DomainFilter(const std::vector<std::string>& allowed,
                           const std::vector<std::string>& blocked)
    : allows_(!allowed.empty()) {
  if (allows_ && !blocked.empty()) throw Error("give allowed_domains or blocked_domains, not both");
  for (const std::string& entry : allows_ ? allowed : blocked) {
    const std::string name(without(".", without("*", trim(entry))));
    try {
      domains_.push_back(Url::parse(contains(name, "://") ? name : "https://" + name).host);
    } catch (const Error& error) {
      throw Error("'{}' is no domain: {}", one_line(entry, 100), error.what());
    }
  }
}

bool DomainFilter::passes(std::string_view host) const {
  if (host.ends_with('.')) host.remove_suffix(1);
  return allows_ == std::ranges::any_of(domains_, [&](const std::string& domain) {
           return host == domain || host.ends_with("." + domain);
         });
}

std::string DomainFilter::operators() const {
  std::vector<std::string> terms;
  terms.reserve(domains_.size());
  for (const std::string& domain : domains_)
    terms.push_back((allows_ ? "site:" : "-site:") + domain);
  return terms.empty() ? "" : " " + join(terms, allows_ ? " OR " : " ");
}

}  // namespace raider
