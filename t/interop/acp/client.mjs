// client.mjs SCENARIO: drives `raider acp` with the official client, and checks each message of
// the agent against the protocol's schema.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { PassThrough, Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";
import Ajv from "ajv/dist/2020.js";

const schema = JSON.parse(readFileSync(
  new URL("node_modules/@agentclientprotocol/sdk/schema/v1/schema.json", import.meta.url)));
const ajv = new Ajv({ strict: false, validateFormats: false }).addSchema(schema, "acp");
const cwd = process.cwd();

function validate(method, isResponse, value) {
  const [name] = Object.entries(schema.$defs).find(
    ([name, type]) => type["x-method"] === method && name.endsWith("Response") === isResponse);
  assert(ajv.validate(`acp#/$defs/${name}`, value), `${JSON.stringify(value)}: ${ajv.errorsText()}`);
}

async function withAgent(work, clientCapabilities = {}) {
  const child = spawn("raider", ["acp"], { stdio: ["pipe", "pipe", "inherit"] });
  const [up, down, methods] = [new PassThrough(), new PassThrough(), new Map()];
  const agent = { updates: [], questions: [] };
  createInterface({ input: up }).on("line", (line) => {
    const { id, method } = JSON.parse(line);
    if (method) methods.set(id, method);
    child.stdin.write(line + "\n");
  });
  createInterface({ input: child.stdout }).on("line", (line) => {
    const message = JSON.parse(line);
    if (message.method) validate(message.method, false, message.params);
    else validate(methods.get(message.id), true, message.result ?? message.error);
    down.write(line + "\n");
  });
  const result = await acp.client({ name: "raider-test" })
    .onNotification("session/update", ({ params }) => void agent.updates.push(params.update))
    .onRequest("session/request_permission", ({ params }) => {
      agent.questions.push(params);
      return agent.answer(params);
    })
    .onRequest("elicitation/create", ({ params }) => agent.fill(params))
    .connectWith(acp.ndJsonStream(Writable.toWeb(up), Readable.toWeb(down)), async (link) => {
      await link.request("initialize", { protocolVersion: 1, clientCapabilities });
      agent.open = async () => (await link.request("session/new", { cwd, mcpServers: [] })).sessionId;
      agent.prompt = async (sessionId, text) =>
        (await link.request("session/prompt", { sessionId, prompt: [{ type: "text", text }] })).stopReason;
      agent.all = (kind) => agent.updates.filter((update) => update.sessionUpdate === kind);
      agent.text = (kind) => agent.all(kind).map((update) => update.content.text).join("");
      return work(agent, link);
    });
  child.stdin.end();
  assert.deepEqual(await once(child, "exit"), [0, null]);
  return result;
}

const scenarios = {
  async work() {
    const sessionId = await withAgent(async (agent, link) => {
      agent.answer = ({ options }) => ({ outcome: { outcome: "selected", optionId: options[0].optionId } });
      const sessionId = await agent.open();
      assert.equal(await agent.prompt(sessionId, "Write"), "end_turn");
      assert.deepEqual(agent.questions[0].toolCall.content,
        [{ type: "diff", path: `${cwd}/one`, oldText: null, newText: "hello\n" }]);
      assert.equal(agent.all("plan")[0].entries[0].content, "Greet");
      assert.equal(agent.text("agent_message_chunk"), "Written.");

      await link.request("session/set_mode", { sessionId, modeId: "acceptEdits" });
      assert.equal(await agent.prompt(sessionId, "Again"), "end_turn");
      assert.equal(agent.questions.length, 1);
      assert.equal(agent.all("current_mode_update")[0].currentModeId, "acceptEdits");
      return sessionId;
    });
    await withAgent(async (agent, link) => {
      await link.request("session/load", { sessionId, cwd, mcpServers: [] });
      assert.equal(await agent.prompt(sessionId, "More"), "end_turn");
      assert.equal(agent.text("user_message_chunk"), "WriteAgain");
      assert.equal(agent.text("agent_message_chunk"), "Written.Twice.Loaded.");
      assert.equal(new Set(agent.all("tool_call").map((call) => call.toolCallId)).size, 3);
      await link.request("session/close", { sessionId });
    });
  },

  async features() {
    const capabilities = { elicitation: { form: {} }, session: { notices: {}, compaction: {} } };
    const sessionId = await withAgent(async (agent, link) => {
      agent.fill = ({ requestedSchema }) =>
        ({ action: "accept", content: { choice: requestedSchema.properties.choice.enum[1] } });
      const sessionId = await agent.open();
      assert.equal(await agent.prompt(sessionId, "Ask"), "end_turn");
      const pickers = agent.all("config_option_update").at(-1).configOptions;
      assert.deepEqual(pickers.map((picker) => picker.category), ["mode", "model", "thought_level"]);
      await link.request("session/set_config_option", { sessionId, configId: "effort", value: "high" });
      assert.equal(await agent.prompt(sessionId, "/compact"), "end_turn");
      assert.equal(agent.text("agent_thought_chunk"), "Hm.");
      assert(agent.all("usage_update")[0].cost.amount > 0);
      assert.deepEqual([agent.all("notice").length, agent.all("compaction_update").length], [1, 1]);
      return sessionId;
    }, capabilities);
    await withAgent(async (agent, link) => {
      const { sessions } = await link.request("session/list", { cwd });
      assert.deepEqual(sessions.map((session) => [session.sessionId, session.title]), [[sessionId, "Ask"]]);
      await link.request("session/resume", { sessionId, cwd });
      assert.equal(await agent.prompt(sessionId, "More"), "refusal");
      assert.equal(agent.text("user_message_chunk"), "");
    });
  },

  cancel: () => withAgent(async (agent, link) => {
    agent.answer = async ({ sessionId }) => {
      await link.notify("session/cancel", { sessionId });
      return { outcome: { outcome: "cancelled" } };
    };
    const sessionId = await agent.open();
    assert.equal(await agent.prompt(sessionId, "Run"), "cancelled");
    assert.equal(await agent.prompt(sessionId, "Go on"), "end_turn");
  }),
};
await scenarios[process.argv[2]]();
