#pragma once

#include <string>

#include "config/settings.h"

namespace raider {

/// What the person has said so far; an empty member is still to be asked.
struct SetUpAnswers {
  /// The name of an engine, or "local" for a server with OpenAI's chat API.
  std::string provider;
  std::string url;
  std::string api_key;
  std::string model;
  std::string mode;
};

/// Whether nothing at all says which model to use, so that the first request would fail.
bool needs_set_up(const Settings& settings);

/// The members of the reply to `setup`: the answer that is `missing` next and a `menu` for it, or,
/// once all are there and saved in the home file, a `text`. Throws an Error.
Json set_up(const SetUpAnswers& answers, const Settings& settings);

}  // namespace raider
