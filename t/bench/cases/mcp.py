"""What raider-mcp adds to a server's own time. The server is a jq filter."""

import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from measure import row, scratch, seconds  # noqa: E402

SERVER = """select(.id) | {jsonrpc, id, result: (
  if .method == "initialize" then {protocolVersion: "2025-11-25", capabilities: {tools: {}}}
  elif .method == "tools/list" then {tools: [range($tools) | {name: "t\\(.)", inputSchema: {}}]}
  else {content: [{type: "text", text: ("x" * .params.arguments.size)}]} end)}"""


def measure(what, tools, calls, size):
    with scratch() as (project, env):
        (project / "server.jq").write_text(SERVER)
        words = ["-c", "--unbuffered", "--argjson", "tools", str(tools), "-f", "server.jq"]
        servers = {"mcpServers": {"s": {"command": "jq", "args": words}}}
        (project / "servers.json").write_text(json.dumps(servers))
        call = {"name": "mcp__s__t0", "arguments": {"size": size}}
        ours = [{"type": "list", "id": 1}]
        ours += [{"type": "tool.call", "call": f"c{i}", **call} for i in range(calls)]
        direct = [{"id": 1, "method": "initialize"}, {"id": 1, "method": "tools/list"}]
        direct += [{"id": 1, "method": "tools/call", "params": call}] * calls
        for name, records in (("ours", ours), ("direct", direct)):
            (project / name).write_text("".join(json.dumps(record) + "\n" for record in records))
        wanted = """grep -cE '"succeeded"|mcp__s__t0'"""
        through = seconds(f"[ $(raider-mcp -wc servers.json <ours | {wanted}) = {calls + 1} ]",
                          project, env)
        alone = seconds(f"jq {' '.join(words)} <direct | wc -l", project, env)
        row(what, f"{1000 * through:,.1f} ms", f"the server alone: {1000 * alone:,.1f} ms")


def measure_search(tools):
    with scratch() as (project, env):
        (project / "server.jq").write_text(SERVER)
        words = f"-c --unbuffered --argjson tools {tools} -f server.jq"
        seconds(f"raider mcp add s -- jq {words}", project, env, runs=1)
        script = [{"type": "tool.call", "name": "find_mcp_tools", "arguments": {"query": "t7"}},
                  {"type": "model.turn"},
                  {"type": "message", "role": "assistant", "content": "done"}]
        (project / "script").write_text("".join(json.dumps(record) + "\n" for record in script))
        run = "RAIDER_REPLAY=script raider --no-session --stream-json Go"
        took = seconds(f"{run} | grep -c mcp__s__t7", project, env)
        row(f"MCP: a scripted run that finds one of {tools:,} tools", f"{1000 * took:,.1f} ms")


measure("MCP: start a server, call it once, end it", tools=10, calls=1, size=10)
measure("MCP: list 2,000 tools", tools=2000, calls=1, size=10)
measure("MCP: 2,000 calls at once", tools=10, calls=2000, size=10)
measure("MCP: a result of 20 MB", tools=10, calls=1, size=20_000_000)
measure_search(tools=2000)
