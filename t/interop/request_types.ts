// The body of each engine's request, in the types of its vendor's SDK.
import type Anthropic from "@anthropic-ai/sdk";
import type { Content, GenerationConfig, Tool } from "@google/genai" with { "resolution-mode": "import" };
import type { ChatRequest, Tool as OllamaTool } from "ollama";
import type OpenAI from "openai";

export interface Requests {
  openai: OpenAI.Chat.ChatCompletionCreateParamsStreaming;
  responses: OpenAI.Responses.ResponseCreateParamsStreaming;
  // The SDK has dropped `temperature`, which only older models take. It is sent only if set.
  anthropic: Anthropic.MessageCreateParamsStreaming & { temperature?: number };
  // The SDK has types for the parts, but builds the body itself.
  gemini: { contents: Content[]; systemInstruction?: Content; tools?: Tool[]; generationConfig: GenerationConfig };
  // Its SDK has `truncate` only for embeddings, and no type for a schema that nests.
  ollama: Omit<ChatRequest, "tools"> & {
    truncate: boolean;
    tools?: { type: string; function: Omit<OllamaTool["function"], "parameters"> & { parameters: object } }[];
  };
}
