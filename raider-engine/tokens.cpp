#include "tokens.h"

#include <algorithm>

namespace raider {
namespace {

constexpr std::int64_t tokens_per_image = 1500;
constexpr std::int64_t pdf_bytes_per_token = 50;
/// Roles, ids and delimiters.
constexpr std::int64_t tokens_per_item = 4;

std::int64_t for_bytes(std::size_t size) { return (size + bytes_per_token - 1) / bytes_per_token; }

std::int64_t for_attachments(const std::vector<Attachment>& attachments) {
  std::int64_t tokens = 0;
  for (const Attachment& attachment : attachments) {
    if (attachment.refused) continue;
    const std::int64_t by_size =
        attachment.is_pdf() ? attachment.data.size() / pdf_bytes_per_token : 0;
    tokens += std::max(tokens_per_image, by_size);
  }
  return tokens;
}

}  // namespace

std::int64_t tokens_in(const Message& message) {
  std::int64_t tokens =
      tokens_per_item + for_bytes(message.text.size()) + for_attachments(message.attachments);
  for (const Call& call : message.calls)
    tokens += 2 * tokens_per_item + for_attachments(call.attachments) +
              for_bytes(call.name.size() + call.arguments.size() + call.result.size());
  return tokens;
}

std::int64_t tokens_in(const Messages& messages) {
  std::int64_t tokens = 0;
  for (const Message& message : messages) tokens += tokens_in(message);
  return tokens;
}

TokenEstimate::TokenEstimate(const Conversation& conversation)
    : system(for_bytes(conversation.system().size())),
      messages(tokens_in(conversation.messages())) {
  for (const Tool& tool : conversation.tools())
    tools += tokens_per_item +
             for_bytes(tool.name.size() + tool.description.size() + tool.parameters.size());
}

}  // namespace raider
