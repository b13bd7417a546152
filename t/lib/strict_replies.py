"""A signed turn in each dialect, for strict_provider.py. A call is (id, name, arguments)."""

import json


def stream(events):
    return "".join(f"data: {json.dumps(event)}\n\n" for event in events)


def chat(engine, signature, text, calls):
    detail = {"type": "reasoning.text", "index": 0}
    deltas = {
        "deepseek": [{"reasoning_content": signature[:4]}, {"reasoning_content": signature[4:]}],
        "minimax": [{"reasoning_content": signature}],
        "openrouter": [{"reasoning": "H", "reasoning_details": [{**detail, "text": "H"}]},
                       {"reasoning_details": [{**detail, "text": "m"}]},
                       {"reasoning_details": [{**detail, "signature": signature}]},
                       {"reasoning_details": [{"type": "reasoning.encrypted", "data": "x"}] * 2}],
        "mistral": [{"content": [{"type": "thinking",
                                  "thinking": [{"type": "text", "text": signature}]}]}],
        "openai": [],
    }.get(engine, [{"reasoning": signature}])
    deltas += [{"content": text}, *(
        {"tool_calls": [{"index": index, "id": id, "function": {
            "name": name, "arguments": json.dumps(arguments)}}]}
        for index, (id, name, arguments) in enumerate(calls))]
    return stream([*({"choices": [{"delta": delta}]} for delta in deltas),
                   {"choices": [{"delta": {}, "finish_reason": "stop"}]}])


def anthropic(engine, signature, text, calls):
    blocks = [{"type": "thinking", "thinking": "", "signature": signature}]
    blocks += [{"type": "text", "text": text}] if text else []
    for id, name, arguments in calls:
        blocks += [{"type": "redacted_thinking", "data": id},
                   {"type": "tool_use", "id": id, "name": name, "input": arguments}]
    return stream([*({"type": "content_block_start", "index": index, "content_block": block}
                     for index, block in enumerate(blocks)), {"type": "message_stop"}])


def responses(engine, signature, text, calls):
    items = [{"type": "search_results"} if engine == "perplexity-agent" else
             {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": signature}]
    if text:
        items.append({"type": "message", "id": "msg_1", "role": "assistant", "status": "completed",
                      "content": [{"type": "output_text", "text": text, "annotations": []}],
                      **({"phase": "commentary"} if engine == "responses" else {})})
    signed = {"thought_signature": signature} if engine == "perplexity-agent" else {}
    items += [{"type": "function_call", "id": f"fc_{id}", "call_id": id, "name": name,
               "arguments": json.dumps(arguments), **signed} for id, name, arguments in calls]
    return stream([{"type": "response.output_text.delta", "delta": text},
                   *({"type": "response.output_item.done", "item": item} for item in items),
                   {"type": "response.completed", "response": {"output": []}}])


def gemini(engine, signature, text, calls):
    parts = [{"functionCall": {"id": id, "name": name, "args": args}} for id, name, args in calls]
    parts = parts or [{"text": ""}]
    parts[0]["thoughtSignature"] = signature
    return stream([{"candidates": [{"content": {"parts": [{"text": text}]}}]},
                   {"candidates": [{"content": {"parts": parts}, "finishReason": "STOP"}]}])


def ollama(engine, signature, text, calls):
    functions = [{"function": {"name": name, "arguments": args}} for _, name, args in calls]
    message = {"content": text, "thinking": signature, "tool_calls": functions}
    return json.dumps({"message": message, "done": False}) + '\n{"done":true}\n'


def aki(engine, signature, text, calls):
    for _, name, arguments in calls:
        text += f"<tool_call>{json.dumps({'name': name, 'arguments': arguments})}</tool_call>"
    return json.dumps({"success": True, "text": text})
