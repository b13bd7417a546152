#pragma once

#include <optional>

#include "model.h"

namespace raider {

/// A scripted model: it gives the turns of a journal in their order, whatever it is asked.
class ReplayModel : public Model {
 public:
  /// Takes a journal, or a folder of them of which each engine plays the next.
  explicit ReplayModel(std::string path);

  Reply reply(const Endpoint& endpoint, const Conversation& conversation,
              const Listener& listener) override;
  std::vector<ListedModel> list(const Endpoint& endpoint, const Listener& listener) override;

 private:
  std::string path_;
  std::optional<Conversation> script_;
  std::size_t next_ = 0;
};

}  // namespace raider
