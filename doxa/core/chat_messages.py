"""The roles and the text of `{role, content}` messages, which the client and the importer must read alike."""

ASSISTANT = "assistant"
NOT_SPEAKERS = ("system", "developer", "tool", "function")
_ROLES = {
    **dict.fromkeys(("user", "human", "me", "you", "customer"), "user"),
    **dict.fromkeys("assistant ai bot chatbot model gpt chatgpt claude codex gemini copilot agent".split(), ASSISTANT),
}
_TEXT_BLOCKS = ("text", "input_text", "output_text", "audio_transcription")


def role_of(label: str) -> str | None:
    return _ROLES.get(label.strip().lower())


def texts_of(content: object) -> list[str]:
    """Of a string or a list of blocks. Images, reasoning and the calls and results of tools have none."""
    found = []
    for block in content if isinstance(content, list) else [content]:
        if isinstance(block, dict) and block.get("type", block.get("content_type", "text")) in _TEXT_BLOCKS:
            text = None if block.get("thought") else block.get("text")
            block = text.get("value") if isinstance(text, dict) else text
        if isinstance(block, str) and block.strip():
            found.append(block)
    return found
