#include "common/raider/engines.h"

#include <algorithm>
#include <array>

#include "common/os/error.h"
#include "common/text/text.h"

namespace raider {
namespace {

constexpr std::string_view asks_for_usage = R"({"stream_options":{"include_usage":true}})";
constexpr std::string_view stores_nothing =
    R"({"include":["reasoning.encrypted_content"],"store":false})";
constexpr std::string_view openai_variables = "url=OPENAI_BASE_URL headers=OPENAI_CUSTOM_HEADERS";
constexpr std::string_view claude_aliases =
    "opus=claude-opus-5-6 sonnet=claude-sonnet-5-6 haiku=claude-haiku-5-5";

constexpr auto engines = std::to_array<EngineFacts>({
    {.name = "anthropic",
     .dialect = DialectName::anthropic,
     .key_variable = "ANTHROPIC_API_KEY",
     .variables =
         "url=ANTHROPIC_BASE_URL token=ANTHROPIC_AUTH_TOKEN headers=ANTHROPIC_CUSTOM_HEADERS",
     .default_model = "claude-haiku-5-5",
     .model_aliases = claude_aliases,
     .in_manifest = "anthropic",
     .url = "https://api.anthropic.com",
     .url_end = "/v1",
     .key_header = "x-api-key",
     .assumed_window = 200000,
     .takes_pdfs = true,
     .takes_cache_control = true},
    {.name = "openai",
     .key_variable = "OPENAI_API_KEY",
     .variables = openai_variables,
     .default_model = "gpt-6-luna",
     .without_url = "responses",
     .in_manifest = "openai-chat",
     .url = "https://api.openai.com/v1",
     .output_limit_field = "max_completion_tokens",
     .cache_key_field = "prompt_cache_key",
     .fields = asks_for_usage,
     .may_be_local = true,
     .takes_pdfs = true},
    {.name = "deepseek",
     .key_variable = "DEEPSEEK_API_KEY",
     .default_model = "deepseek-flash",
     .url = "https://api.deepseek.com",
     .fields = asks_for_usage,
     .effort = ChatEffort::switched,
     .needs_reasoning_back = true},
    {.name = "groq",
     .key_variable = "GROQ_API_KEY",
     .default_model = "openai/gpt-oss-120b",
     .url = "https://api.groq.com/openai/v1",
     .output_limit_field = "max_completion_tokens",
     .needs_output_limit = true},
    {.name = "mistral",
     .key_variable = "MISTRAL_API_KEY",
     .default_model = "mistral-small-latest",
     .url = "https://api.mistral.ai",
     .url_end = "/v1",
     .cache_key_field = "prompt_cache_key",
     .needs_alternating_roles = true,
     .needs_short_ids = true},
    {.name = "gemini",
     .dialect = DialectName::gemini,
     .key_variable = "GEMINI_API_KEY",
     .variables = "url=GOOGLE_GEMINI_BASE_URL api_key=GOOGLE_API_KEY",
     .default_model = "gemini-3.5-flash-lite",
     .in_manifest = "gemini",
     .url = "https://generativelanguage.googleapis.com",
     .url_end = "/v1beta",
     .key_header = "x-goog-api-key",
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
     .cache_key_field = "prompt_cache_key",
     .overflows_silently = true},
    {.name = "openrouter",
     .key_variable = "OPENROUTER_API_KEY",
     .model_aliases = "opus=~anthropic/claude-opus-latest sonnet=~anthropic/claude-sonnet-latest "
                      "haiku=~anthropic/claude-haiku-latest",
     .url = "https://openrouter.ai/api/v1",
     .cache_key_field = "session_id",
     .takes_pdfs = true,
     .takes_cache_control = true,
     .reports_cost = true,
     .effort = ChatEffort::nested},
    {.name = "azure",
     .dialect = DialectName::responses,
     .key_variable = "AZURE_OPENAI_API_KEY",
     .variables = "url=AZURE_OPENAI_ENDPOINT",
     .url_end = "/openai/v1",
     .path = "/responses?api-version=v1",
     .key_header = "api-key",
     .cache_key_field = "prompt_cache_key",
     .fields = stores_nothing,
     .takes_pdfs = true},
    {.name = "bedrock",
     .dialect = DialectName::anthropic,
     .key_variable = "AWS_BEARER_TOKEN_BEDROCK",
     .variables =
         "url=ANTHROPIC_BEDROCK_MANTLE_BASE_URL region=AWS_REGION region=AWS_DEFAULT_REGION",
     .default_model = "anthropic.claude-haiku-5-5",
     .model_aliases = "opus=anthropic.claude-opus-5-5 sonnet=anthropic.claude-sonnet-5-5 "
                      "haiku=anthropic.claude-haiku-5-5",
     .url = "https://bedrock-mantle.{region}.api.aws/anthropic",
     .url_end = "/v1",
     .aws_service = "bedrock-mantle",
     .assumed_window = 200000,
     .takes_pdfs = true,
     .takes_cache_control = true,
     .is_cloud_copy = true},
    {.name = "vertex",
     .dialect = DialectName::gemini,
     .variables = "project=GOOGLE_CLOUD_PROJECT region=GOOGLE_CLOUD_LOCATION",
     .default_model = "gemini-3.5-flash-lite",
     .url = "https://{region}-aiplatform.googleapis.com",
     .url_end = "/v1beta1/projects/{project}/locations/{region}/publishers/google",
     .takes_pdfs = true},
    {.name = "vertex-anthropic",
     .dialect = DialectName::anthropic,
     .variables = "project=ANTHROPIC_VERTEX_PROJECT_ID project=GOOGLE_CLOUD_PROJECT "
                  "region=CLOUD_ML_REGION region=GOOGLE_CLOUD_LOCATION",
     .default_model = "claude-haiku-5-5",
     .model_aliases = claude_aliases,
     .url = "https://{region}-aiplatform.googleapis.com",
     .url_end = "/v1/projects/{project}/locations/{region}/publishers/anthropic",
     .path = "/models/{model}:streamRawPredict",
     .assumed_window = 200000,
     .takes_pdfs = true,
     .takes_cache_control = true,
     .is_cloud_copy = true},
    {.name = "ollama",
     .dialect = DialectName::ollama,
     .key_variable = "OLLAMA_API_KEY",
     .variables = "url=OLLAMA_HOST",
     .default_model = "llama3.3",
     .in_manifest = "ollama",
     .url = "http://localhost:11434",
     .url_end = "/api",
     .assumed_window = 32768,
     .sets_window = true,
     .may_be_local = true,
     .needs_key = false},
    {.name = "responses",
     .dialect = DialectName::responses,
     .variables = openai_variables,
     .same_service_as = "openai",
     .in_manifest = "responses",
     .url = "https://api.openai.com/v1",
     .path = "/responses",
     .cache_key_field = "prompt_cache_key",
     .fields = stores_nothing,
     .may_be_local = true,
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
     .key_header = "x-api-key",
     .may_be_local = true,
     .takes_cache_control = true},
    {.name = "aki",
     .dialect = DialectName::aki,
     .in_manifest = "aki",
     .url = "https://aki.io",
     .url_end = "/api",
     .key_header = "",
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

std::string full_model_name(const EngineFacts& engine, const std::string& name) {
  for (const std::string& alias : split(engine.model_aliases, ' '))
    if (alias.starts_with(name + "=")) return alias.substr(name.size() + 1);
  return name;
}

}  // namespace raider
