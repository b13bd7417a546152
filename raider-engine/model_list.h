#pragma once

#include <string>
#include <vector>

#include "endpoint.h"

namespace raider {

/// What a server says of a model that it offers.
struct ListedModel {
  std::string id;
  std::optional<std::int64_t> window;
  std::optional<std::int64_t> output_cap;
  std::optional<Prices> prices;
  /// Its list may lack the window, which llama.cpp then tells at /props.
  bool is_llama_cpp = false;
};

/// Reads one page of any dialect's list.
std::vector<ListedModel> models_in(const Json& page);

/// Reads Ollama's description of a model: the Modelfile's window, else at most `usual`.
std::int64_t ollama_window(const Json& shown, std::int64_t usual);

/// Returns an item of the `details` of a `models` record. Our own data goes before the server's.
Json model_details(const Endpoint& endpoint, const ListedModel& model);

}  // namespace raider
