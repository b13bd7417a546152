#include "engines.h"

#include <algorithm>
#include <array>

#include "common/os/error.h"
#include "dialects/dialect.h"

namespace raider {
namespace {

constexpr std::string_view asks_for_usage = R"({"stream_options":{"include_usage":true}})";

constexpr std::array engines{
    Engine{.name = "anthropic",
           .dialect = &anthropic_dialect,
           .url = "https://api.anthropic.com",
           .url_end = "/v1",
           .assumed_window = 200000,
           .takes_pdfs = true,
           .takes_cache_control = true},
    Engine{.name = "openai",
           .dialect = &chat_dialect,
           .url = "https://api.openai.com/v1",
           .output_limit_field = "max_completion_tokens",
           .fields = asks_for_usage,
           .takes_pdfs = true,
           .tools_exclude_reasoning = true},
    Engine{.name = "deepseek",
           .dialect = &chat_dialect,
           .url = "https://api.deepseek.com",
           .fields = asks_for_usage,
           .reasoning = ChatReasoning::required},
    Engine{.name = "groq",
           .dialect = &chat_dialect,
           .url = "https://api.groq.com/openai/v1",
           .output_limit_field = "max_completion_tokens",
           .reasoning = ChatReasoning::refused},
    Engine{.name = "mistral",
           .dialect = &chat_dialect,
           .url = "https://api.mistral.ai",
           .url_end = "/v1",
           .reasoning = ChatReasoning::refused,
           .needs_short_ids = true,
           .needs_turn_after_results = true},
    Engine{.name = "gemini",
           .dialect = &gemini_dialect,
           .url = "https://generativelanguage.googleapis.com",
           .url_end = "/v1beta",
           .takes_pdfs = true},
    Engine{.name = "minimax",
           .dialect = &chat_dialect,
           .url = "https://api.minimax.io/v1",
           .output_limit_field = "max_completion_tokens",
           .fields = R"({"reasoning_split":true,"stream_options":{"include_usage":true}})"},
    Engine{.name = "cerebras",
           .dialect = &chat_dialect,
           .url = "https://api.cerebras.ai/v1",
           .output_limit_field = "max_completion_tokens",
           .reasoning = ChatReasoning::refused},
    Engine{.name = "openrouter",
           .dialect = &chat_dialect,
           .url = "https://openrouter.ai/api/v1",
           .takes_pdfs = true,
           .takes_cache_control = true,
           .reports_cost = true},
    Engine{.name = "ollama",
           .dialect = &ollama_dialect,
           .url = "http://localhost:11434",
           .url_end = "/api",
           .assumed_window = 32768,
           .sets_window = true,
           .needs_key = false},
    Engine{.name = "responses",
           .dialect = &responses_dialect,
           .url = "https://api.openai.com/v1",
           .path = "/responses",
           .fields = R"({"include":["reasoning.encrypted_content"],"store":false})",
           .takes_pdfs = true},
    Engine{.name = "perplexity-agent",
           .dialect = &responses_dialect,
           .url = "https://api.perplexity.ai",
           .url_end = "/v1",
           .path = "/agent",
           .takes_plain_items_only = true},
    Engine{.name = "anthropic-compat",
           .dialect = &anthropic_dialect,
           .url_end = "/v1",
           .takes_cache_control = true},
    Engine{.name = "aki",
           .dialect = &aki_dialect,
           .url = "https://aki.io",
           .url_end = "/api",
           .takes_images = false},
    Engine{.name = "replay", .needs_key = false, .takes_pdfs = true},
};

}  // namespace

const Engine& find_engine(std::string_view name) {
  const auto* const engine = std::ranges::find(engines, name, &Engine::name);
  if (engine == engines.end()) throw Error("unknown engine '{}'", name);
  return *engine;
}

}  // namespace raider
