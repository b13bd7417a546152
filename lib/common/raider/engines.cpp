#include "common/raider/engines.h"

#include <algorithm>
#include <array>

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::string_view asks_for_usage = R"({"stream_options":{"include_usage":true}})";

constexpr auto engines = std::to_array<EngineFacts>({
    {.name = "anthropic",
     .dialect = DialectName::anthropic,
     .key_variable = "ANTHROPIC_API_KEY",
     .default_model = "claude-haiku-4-5",
     .in_manifest = "anthropic",
     .is_chosen_by_key = true,
     .url = "https://api.anthropic.com",
     .url_end = "/v1",
     .assumed_window = 200000,
     .takes_pdfs = true,
     .takes_cache_control = true},
    {.name = "openai",
     .key_variable = "OPENAI_API_KEY",
     .default_model = "gpt-4o-mini",
     .in_manifest = "openai-chat",
     .is_chosen_by_key = true,
     .url = "https://api.openai.com/v1",
     .output_limit_field = "max_completion_tokens",
     .fields = asks_for_usage,
     .takes_pdfs = true,
     .tools_exclude_reasoning = true},
    {.name = "deepseek",
     .key_variable = "DEEPSEEK_API_KEY",
     .default_model = "deepseek-flash",
     .is_chosen_by_key = true,
     .url = "https://api.deepseek.com",
     .fields = asks_for_usage,
     .reasoning = ChatReasoning::required},
    {.name = "groq",
     .key_variable = "GROQ_API_KEY",
     .default_model = "openai/gpt-oss-120b",
     .is_chosen_by_key = true,
     .url = "https://api.groq.com/openai/v1",
     .output_limit_field = "max_completion_tokens",
     .reasoning = ChatReasoning::refused},
    {.name = "mistral",
     .key_variable = "MISTRAL_API_KEY",
     .default_model = "mistral-small-latest",
     .is_chosen_by_key = true,
     .url = "https://api.mistral.ai",
     .url_end = "/v1",
     .reasoning = ChatReasoning::refused,
     .needs_short_ids = true,
     .needs_turn_after_results = true},
    {.name = "gemini",
     .dialect = DialectName::gemini,
     .key_variable = "GEMINI_API_KEY",
     .default_model = "gemini-3.5-flash-lite",
     .in_manifest = "gemini",
     .is_chosen_by_key = true,
     .url = "https://generativelanguage.googleapis.com",
     .url_end = "/v1beta",
     .takes_pdfs = true},
    {.name = "minimax",
     .key_variable = "MINIMAX_API_KEY",
     .default_model = "MiniMax-M3",
     .url = "https://api.minimax.io/v1",
     .output_limit_field = "max_completion_tokens",
     .fields = R"({"reasoning_split":true,"stream_options":{"include_usage":true}})"},
    {.name = "cerebras",
     .key_variable = "CEREBRAS_API_KEY",
     .default_model = "gpt-oss-120b",
     .url = "https://api.cerebras.ai/v1",
     .output_limit_field = "max_completion_tokens",
     .reasoning = ChatReasoning::refused},
    {.name = "openrouter",
     .key_variable = "OPENROUTER_API_KEY",
     .url = "https://openrouter.ai/api/v1",
     .takes_pdfs = true,
     .takes_cache_control = true,
     .reports_cost = true},
    {.name = "ollama",
     .dialect = DialectName::ollama,
     .key_variable = "OLLAMA_API_KEY",
     .default_model = "llama3.3",
     .in_manifest = "ollama",
     .url = "http://localhost:11434",
     .url_end = "/api",
     .assumed_window = 32768,
     .sets_window = true,
     .needs_key = false},
    {.name = "responses",
     .dialect = DialectName::responses,
     .same_service_as = "openai",
     .in_manifest = "responses",
     .url = "https://api.openai.com/v1",
     .path = "/responses",
     .fields = R"({"include":["reasoning.encrypted_content"],"store":false})",
     .takes_pdfs = true},
    {.name = "perplexity-agent",
     .dialect = DialectName::responses,
     .in_manifest = "perplexity-agent",
     .url = "https://api.perplexity.ai",
     .url_end = "/v1",
     .path = "/agent",
     .takes_plain_items_only = true},
    {.name = "anthropic-compat",
     .dialect = DialectName::anthropic,
     .in_manifest = "anthropic-compat",
     .url_end = "/v1",
     .takes_cache_control = true},
    {.name = "aki",
     .dialect = DialectName::aki,
     .in_manifest = "aki",
     .url = "https://aki.io",
     .url_end = "/api",
     .takes_images = false},
    {.name = "replay",
     .dialect = DialectName::none,
     .default_model = "scripted",
     .needs_key = false,
     .takes_pdfs = true},
});

}  // namespace

std::span<const EngineFacts> engine_table() { return engines; }

std::vector<std::string> engine_names() {
  std::vector<std::string> names;
  names.reserve(engines.size());
  for (const EngineFacts& engine : engines) names.emplace_back(engine.name);
  std::ranges::sort(names);
  return names;
}

const EngineFacts& find_engine(std::string_view name) {
  const auto* const engine = std::ranges::find(engines, name, &EngineFacts::name);
  if (engine == engines.end())
    throw ConfigError("unknown engine '{}'\nhint: choose one of {}", name,
                      join(engine_names(), ", "));
  return *engine;
}

}  // namespace raider
