#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/http/message.h"
#include "common/raider/keys.h"

namespace raider {

struct Hit {
  std::string title;
  std::string url;
  std::string snippet;
};

/// One query, as one service wants it.
struct ServiceQuery {
  std::string service;
  std::string url;
  HttpHeaders headers;
  /// Having one makes it a POST.
  std::string body;
  /// Throws an Error if the reply is no list of results.
  std::function<std::vector<Hit>(const std::string& reply)> read;
};

/// For each service that has its key and is not turned off; those with keys come first.
std::vector<ServiceQuery> service_queries(const std::string& query, std::size_t count,
                                          const Keys& keys);

}  // namespace raider
