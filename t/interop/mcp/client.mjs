// client.mjs handshake|stateless: an official client uses `raider mcp serve`, and prints what it got.
const isStateless = process.argv[2] === "stateless";
const { Client } = await import(isStateless ? "@modelcontextprotocol/client" : "@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = await import(
  isStateless ? "@modelcontextprotocol/client/stdio" : "@modelcontextprotocol/sdk/client/stdio.js"
);

const options = isStateless ? { versionNegotiation: { mode: { pin: "2026-07-28" } } } : {};
const client = new Client({ name: "interop", version: "1" }, options);
await client.connect(new StdioClientTransport({ command: "raider", args: ["mcp", "serve"], env: process.env }));
const call = (name, given) => client.callTool({ name, arguments: given });
console.log(
  JSON.stringify({
    server: client.getServerVersion().name,
    tools: (await client.listTools()).tools.map((tool) => tool.name),
    read: await call("read_file", { path: "note.txt" }),
    write: await call("write_file", { path: "new.txt", content: "x" }),
    unknown: await call("absent", {}).catch((error) => error.code),
  }),
);
await client.close();
