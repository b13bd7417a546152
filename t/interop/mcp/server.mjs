// server.mjs stdio|http: a server of the official SDK that speaks only the stateless revision.
import { createServer } from "node:http";
import { McpServer, createMcpHandler, fromJsonSchema } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const text = (text) => ({ content: [{ type: "text", text }] });
const region = { type: "string", "x-mcp-header": "Region" };
let handler;
let hasGrown = false;

function makeServer() {
  const server = new McpServer({ name: "stateless", version: "1" });
  const grow = () => server.registerTool("grown", {}, () => text("new"));
  if (hasGrown) grow();
  server.registerTool(
    "route",
    { inputSchema: fromJsonSchema({ type: "object", properties: { region } }) },
    (given) => text(`to ${given.region}`),
  );
  server.registerTool("grow", {}, () => {
    hasGrown = true;
    if (handler) handler.notify.toolsChanged();
    else grow();
    return text("done");
  });
  server.registerResource("note", "note://1", {}, (uri) => ({ contents: [{ uri: uri.href, text: "a note" }] }));
  server.registerPrompt("greet", {}, () => ({ messages: [{ role: "user", content: text("Hello").content[0] }] }));
  return server;
}

async function bridge(request, response) {
  const { method, headers } = request;
  const body = method === "POST" ? Buffer.concat(await request.toArray()) : undefined;
  const reply = await handler.fetch(new Request(`http://${headers.host}${request.url}`, { method, headers, body }));
  response.writeHead(reply.status, Object.fromEntries(reply.headers));
  for await (const bytes of reply.body ?? []) response.write(bytes);
  response.end();
}

if (process.argv[2] === "http") {
  handler = createMcpHandler(makeServer, { legacy: "reject" });
  createServer(bridge).listen(0);
} else {
  serveStdio(makeServer, { legacy: "reject" });
}
