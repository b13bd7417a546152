"""Renders the exchanges of one attempt as text, to be read when it failed."""

from proxy import Exchange


def text_of(content) -> str:
    if isinstance(content, list):
        return "".join(part.get("text", "") for part in content)
    return content or ""


def reply_of(exchange: Exchange) -> str:
    text = ""
    for document in exchange.documents():
        if "error" in document:
            text += f"[error: {document['error']}]"
        for choice in document.get("choices", []):
            message = choice.get("delta") or choice.get("message") or {}
            text += text_of(message.get("content"))
            for call in message.get("tool_calls") or []:
                function = call.get("function", {})
                if function.get("name"):
                    text += f"\n[call] {function['name']} "
                text += function.get("arguments") or ""
            if choice.get("finish_reason") == "length":
                text += "\n[cut at the cap on a reply's tokens]"
    return text.strip()


def render(exchanges: list[Exchange]) -> str:
    """Shows of each request only the messages that the one before it did not have."""
    text, previous = "", []
    for exchange in exchanges:
        messages = exchange.request["messages"]
        known = len(previous) if messages[:len(previous)] == previous else 0
        for message in messages[known:]:
            if message["role"] != "assistant":
                text += f"## {message['role']}\n{text_of(message.get('content'))}\n\n"
        text += f"## model\n{reply_of(exchange)}\n\n"
        previous = messages
    return text
