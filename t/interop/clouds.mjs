// One request through a cloud's own SDK, with made-up credentials: clouds.mjs CLOUD URL
// "signature" prints what AWS's signer makes of the recorded request on standard input.
import { AnthropicBedrockMantle } from "@anthropic-ai/bedrock-sdk";
import { AnthropicVertex } from "@anthropic-ai/vertex-sdk";
import { Sha256 } from "@aws-crypto/sha256-js";
import { GoogleGenAI } from "@google/genai";
import { SignatureV4 } from "@smithy/signature-v4";
import { readFileSync } from "node:fs";
import { AzureOpenAI } from "openai";

const [cloud, url] = process.argv.slice(2);
const aws = { accessKeyId: "TESTID", secretAccessKey: "test-secret", sessionToken: "test-session" };
// With a client of its own, Google's library looks for no credentials.
const authClient = { getRequestHeaders: async () => new Headers({ authorization: "Bearer test-token" }) };
const text = { type: "text", text: "hi", cache_control: { type: "ephemeral" } };
const claude = {
  max_tokens: 4000,
  stream: true,
  thinking: { type: "adaptive", display: "summarized" },
  output_config: { effort: "medium" },
  messages: [{ role: "user", content: [text] }],
};
const bedrock = (credentials) =>
  new AnthropicBedrockMantle({ baseURL: `${url}/anthropic`, awsRegion: "eu-west-1", ...credentials })
    .messages.create({ model: "anthropic.claude-haiku-5-5", ...claude });
const azure = (credentials) =>
  new AzureOpenAI({ baseURL: `${url}/openai/v1`, apiVersion: "v1", ...credentials }).responses.create({
    model: "mine",
    stream: true,
    store: false,
    include: ["reasoning.encrypted_content"],
    max_output_tokens: 4000,
    input: [{ type: "message", role: "user", content: "hi" }],
  });

const requests = {
  azure: () => azure({ apiKey: "test-key" }),
  "azure-entra": () => azure({ azureADTokenProvider: async () => "eyJtest" }),
  bedrock: () => bedrock({ apiKey: "test-key" }),
  "bedrock-signed": () =>
    bedrock({ awsAccessKey: aws.accessKeyId, awsSecretAccessKey: aws.secretAccessKey, awsSessionToken: aws.sessionToken }),
  "vertex-anthropic": () =>
    new AnthropicVertex({ baseURL: `${url}/v1`, region: "us-east5", projectId: "p", authClient })
      .messages.create({ model: "claude-haiku-5-5", ...claude }),
  vertex: () =>
    new GoogleGenAI({
      vertexai: true,
      project: "p",
      location: "us-east5",
      googleAuthOptions: { authClient },
      httpOptions: { baseUrl: url },
    }).models.generateContentStream({
      model: "gemini-3.5-flash-lite",
      contents: "hi",
      config: { maxOutputTokens: 4000, thinkingConfig: { thinkingLevel: "MEDIUM", includeThoughts: true } },
    }),
};

async function signature({ path, headers, body }) {
  const names = headers.authorization.match(/SignedHeaders=([^,]+)/)[1].split(";");
  const date = headers["x-amz-date"].replace(/(....)(..)(..)T(..)(..)/, "$1-$2-$3T$4:$5:");
  const signer = new SignatureV4({
    service: "bedrock-mantle", region: "eu-west-1", credentials: aws, sha256: Sha256, applyChecksum: false,
  });
  const signed = await signer.sign(
    { method: "POST", path, body, headers: Object.fromEntries(names.map((name) => [name, headers[name]])) },
    { signingDate: new Date(date) },
  );
  return signed.headers.authorization;
}

if (cloud === "signature") console.log(await signature(JSON.parse(readFileSync(0, "utf8"))));
else for await (const event of await requests[cloud]()) console.log(JSON.stringify(event));
