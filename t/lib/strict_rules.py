"""What each provider refuses, for strict_provider.py. A check returns the number of results."""

import json
import re
import zlib


class Refusal(Exception):
    pass


def need(condition, reason):
    if not condition:
        raise Refusal(reason)


def signature(engine, results):
    return f"SIG/{engine}/{results}"


def call_id(engine, results, index):
    """Ids that only their own provider is sure to take."""
    short = f"{zlib.crc32(engine.encode()):08x}"[:7] + f"{results}{index}"
    return {"mistral": short, "groq": f"functions.f:{short}", "gemini": "g" * 40 + short}.get(
        engine, f"call_{short}")


def due_signature(engine, id):
    """The signature that has to come back with this call; None for another provider's."""
    signed = (n for n in range(3) if id in (call_id(engine, n, 0), call_id(engine, n, 1)))
    return next((signature(engine, n) for n in signed), None)


def common(engine, request):
    name = {"anthropic": "x-api-key", "anthropic-compat": "x-api-key", "gemini": "x-goog-api-key"}
    key = request.json()["key"] if engine == "aki" else \
        request.headers[name.get(engine, "authorization")]
    need(key == ("test-key" if engine in (*name, "aki") else "Bearer test-key"), "wrong key")
    need(set(re.findall(r"SIG/([a-z-]+)/", request.body.decode())) <= {engine}, "foreign seal")


def chat_turn(engine, turn):
    extra = set(turn) - {"role", "content", "tool_calls"}
    allowed = {"reasoning"} if engine in ("groq", "cerebras") else set()
    need(extra <= allowed or engine in ("deepseek", "minimax", "openrouter"), f"unknown: {extra}")
    need(engine != "deepseek" or "reasoning_content" in turn, "reasoning must be passed back")
    need(turn["content"] or turn.get("tool_calls"), "an empty turn")
    for call in turn.get("tool_calls", []):
        need(isinstance(json.loads(call["function"]["arguments"]), dict), "bad arguments")
        need(len(call["id"]) <= 40, "the id is too long")
        need(engine != "mistral" or re.fullmatch("[A-Za-z0-9]{9}", call["id"]), "bad id")
        due = due_signature(engine, call["id"])
        if due and engine in ("deepseek", "minimax"):
            need(turn["reasoning_content"] == due, "the reasoning has changed")
        if due and allowed:
            need(turn["reasoning"] == due, "the thoughts are lost")
        if due and engine == "mistral":
            need(turn["content"][0]["thinking"][0]["text"] == due, "the thoughts are lost")
        if due and engine == "openrouter":
            need(turn["reasoning_details"] == [
                {"type": "reasoning.text", "index": 0, "text": "Hm", "signature": due},
                *[{"type": "reasoning.encrypted", "data": "x"}] * 2], "the details have changed")
    return [call["id"] for call in turn.get("tool_calls", [])]


def chat(engine, body):
    old_limit = engine in ("mistral", "deepseek", "openrouter")
    need(("max_completion_tokens" if old_limit else "max_tokens") not in body, "wrong limit field")
    need(engine != "mistral" or "stream_options" not in body, "extra inputs are not permitted")
    need(body.get("reasoning_split", False) == (engine == "minimax"), "reasoning_split")
    waiting, last_role, results = [], "", 0
    for message in body["messages"]:
        role = message["role"]
        if role == "tool":
            need(waiting and waiting.pop(0) == message["tool_call_id"], "a result without a call")
            need(isinstance(message["content"], str), "a result holds only text")
            results += 1
        else:
            need(not waiting, "a call without a result")
            need((engine, last_role, role) != ("mistral", "tool", "user"), "user after tool")
            waiting = chat_turn(engine, message) if role == "assistant" else []
        last_role = role
    need(not waiting, "a call without a result")
    return results


def anthropic(engine, body):
    need(body["max_tokens"] > 0 and json.dumps(body).count("cache_control") <= 4, "bad fields")
    need(all(tool["input_schema"]["type"] == "object" for tool in body.get("tools", [])), "schema")
    waiting, results = [], 0
    for message in body["messages"]:
        blocks = message["content"]
        answered = [block["tool_use_id"] for block in blocks if block["type"] == "tool_result"]
        need(answered == waiting == [b["tool_use_id"] for b in blocks[:len(waiting)]], "unpaired")
        need(blocks and all(block.get("text") != "" for block in blocks), "an empty block")
        results += len(answered)
        need(not any(block.get("is_error") and isinstance(block["content"], list)
                     for block in blocks), "an error result holds only text")
        waiting = [block["id"] for block in blocks if block["type"] == "tool_use"]
        for before, block in zip([{}, *blocks], blocks):
            if block["type"] != "tool_use":
                continue
            need(re.fullmatch(r"[\w-]+", block["id"]), "bad id")
            if due := due_signature(engine, block["id"]):
                need(blocks[0].get("signature") == due and before.get("data") == block["id"],
                     "the thoughts have changed")
    need(not waiting, "unpaired")
    return results


def responses(engine, body):
    is_plain = engine == "perplexity-agent"
    need(not is_plain or not {"store", "include", "parallel_tool_calls"} & set(body), "unknown")
    need(is_plain or body["include"] == ["reasoning.encrypted_content"], "no reasoning asked for")
    need(all(tool["strict"] is False and tool["name"] for tool in body.get("tools", [])), "tools")
    waiting, seal, results, items = [], None, 0, body["input"]
    for item, following in zip(items, [*items[1:], {}]):
        if item["type"] == "reasoning":
            need(not is_plain and "id" in following, "a thought without its following item")
            seal = item["encrypted_content"]
        elif item["type"] == "function_call":
            waiting.append(item["call_id"])
            due = due_signature(engine, item["call_id"])
            need(due in (None, item.get("thought_signature") if is_plain else seal), "lost seal")
        elif item["type"] == "function_call_output":
            waiting.remove(item["call_id"])
            results += 1
        else:
            need(item["type"] == "message" and not waiting, "a call without a result")
            need("id" not in item or item["phase"] == "commentary", "the phase is lost")
    need(not waiting, "a call without a result")
    return results


def gemini(engine, body):
    for tool in body.get("tools", [{}])[0].get("functionDeclarations", []):
        need("$schema" not in tool["parametersJsonSchema"] and "parameters" not in tool, "schema")
        need(re.match("[A-Za-z_]", tool["name"]), "bad name")
    waiting, results = [], 0
    for content in body["contents"]:
        parts = content["parts"]
        need(parts and content["role"] in ("user", "model"), "bad content")
        answers = [part["functionResponse"] for part in parts if "functionResponse" in part]
        need([(a.get("id"), a["name"]) for a in answers] == waiting, "number of response parts")
        need(all(set(a["response"]) <= {"output", "error"} for a in answers), "bad response")
        results += len(answers)
        calls = [part for part in parts if "functionCall" in part]
        waiting = [(part["functionCall"].get("id"), part["functionCall"]["name"]) for part in calls]
        if calls:
            due = due_signature(engine, waiting[0][0]) or "skip_thought_signature_validator"
            need(calls[0].get("thoughtSignature") == due, "lost seal")
    need(not waiting, "number of response parts")
    return results


def ollama(engine, body):
    need(body["options"]["num_ctx"] > 4096 and body["truncate"] is False, "the prompt would be cut")
    calls = [call["function"] for m in body["messages"] for call in m.get("tool_calls", [])]
    need(all(isinstance(call["arguments"], dict) for call in calls), "arguments are an object")
    need(all(isinstance(m["content"], str) for m in body["messages"]), "content is a string")
    names = [m["tool_name"] for m in body["messages"] if m["role"] == "tool"]
    need(names == [call["name"] for call in calls], "unpaired")
    return len(names)


def aki(engine, body):
    messages = json.loads(body["chat_context"])
    need(body["wait_for_result"] and "tools" not in body, "bad fields")
    need("<tools>" in messages[0]["content"], "no tools in the system prompt")

    def names(role, tag):
        return [json.loads(found)["name"] for message in messages if message["role"] == role
                for found in re.findall(f"<{tag}>(.*?)</{tag}>", message["content"])]

    need(names("assistant", "tool_call") == names("tool", "tool_response"), "unpaired")
    return len(names("tool", "tool_response"))
