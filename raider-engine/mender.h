#pragma once

#include <string>
#include <vector>

#include "conversation.h"
#include "endpoint.h"
#include "provider_error.h"

namespace raider {

/// Changes one request until its provider takes it. The changes are guesses from the words of an
/// error, so they are taken back unless `keep` is called.
class Mender {
 public:
  Mender(Endpoint& endpoint, Conversation& conversation)
      : endpoint_(endpoint), conversation_(conversation), at_first_(endpoint.concessions) {}
  Mender(const Mender&) = delete;
  Mender& operator=(const Mender&) = delete;
  ~Mender();

  /// Returns whether the request has changed, and is worth sending again.
  bool mend(const ProviderError& error);
  /// The request has passed. Returns a sentence for the user on each thing that was given up.
  std::vector<std::string> keep();

 private:
  bool concede(const std::function<void(Concessions&)>& change);
  bool drop_field(const std::string& path);
  bool drop_named_field(const ProviderError& error);
  bool withdraw_tools(const ProviderError& error);
  bool drop_bulky_attachment();
  bool drop_attachments(const ProviderError& error);
  void refuse(Attachment& attachment);
  void restore_attachments();
  [[nodiscard]] std::string request() const;

  Endpoint& endpoint_;
  Conversation& conversation_;
  Concessions at_first_;
  std::vector<Attachment*> refused_;
  std::size_t attachment_trials_ = 0;
  int withdrawals_ = 0;
};

}  // namespace raider
