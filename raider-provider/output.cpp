#include "output.h"

#include <unistd.h>

#include "common/encoding/encode.h"
#include "common/text/text.h"
#include "refusal.h"

namespace raider {
namespace {

void print_document(const Json& document, Encoding encoding) {
  const std::string bytes = encode_document(document, encoding);
  // Extensions are kept as published, and JSON leaves the controls from U+007F on unescaped.
  print(::isatty(STDOUT_FILENO) == 1 ? plain_text(bytes) : bytes);
}

}  // namespace

Exit report(const FormatFlags& format, const std::function<std::string(Json&)>& work) {
  Json document = Json::object({{"version", format_version}, {"status", "completed"}});
  std::string text;
  try {
    text = work(document);
  } catch (const Error& error) {
    const bool is_refusal = dynamic_cast<const Refusal*>(&error) != nullptr;
    document.set("status", is_refusal ? "refused" : "failed").set("error", error.what());
    if (format.chosen()) print_document(document, format.chosen()->encoding);
    throw;
  }
  if (format.chosen())
    print_document(document, format.chosen()->encoding);
  else
    print(plain_text(text));
  return Exit::ok;
}

std::string row(std::string_view label, std::string_view value) {
  return fmt::format("{:<16}{}\n", label, value);
}

std::string describe_endpoints(const Manifest& manifest) {
  std::string text = row("provider", manifest.provider_id) + row("issuer", manifest.issuer);
  for (const Manifest::Endpoint& endpoint : manifest.endpoints)
    text += row("endpoint",
                fmt::format("{}: {} at {}, {}", endpoint.id, endpoint.dialect, endpoint.base_url,
                            endpoint.auth_ref.empty() ? "no auth" : "auth " + endpoint.auth_ref));
  for (const auto& [id, type] : manifest.auth) text += row("auth", id + ": " + type);
  return text;
}

std::string describe_models(const Manifest& manifest) {
  std::string text;
  for (const Manifest::Model& model : manifest.models) {
    std::vector<std::string> claimed;
    for (const auto& [name, is_claimed] : model.capabilities)
      if (is_claimed) claimed.push_back(name);
    text += row("model", fmt::format("{} on {}{}{}", model.id, model.endpoint_ref,
                                     claimed.empty() ? "" : ": ", join(claimed, ", ")));
  }
  return text;
}

std::string labelled(std::string_view label, const std::vector<std::string>& sentences) {
  std::string text;
  for (const std::string& sentence : sentences) text += row(label, sentence);
  return text;
}

}  // namespace raider
