"""Reads what a chat endpoint sends back: a JSON object, or the reason that there is none."""

import json
import re
from enum import StrEnum
from typing import Any

from doxa.language.screening.credentials import redacted, secrets_in

_SHOWN_CHARS = 200
_STARTS_TRIED = 20
_THINKING = re.compile(r"</(?:think|thinking|reasoning)>")


class FailureCode(StrEnum):
    TIMED_OUT = "TIMED_OUT"
    RATE_LIMITED = "RATE_LIMITED"
    UNREACHABLE = "UNREACHABLE"
    SERVER_ERROR = "SERVER_ERROR"
    MISCONFIGURED = "MISCONFIGURED"
    REJECTED = "REJECTED"
    REFUSED = "REFUSED"
    FILTERED = "FILTERED"
    TRUNCATED = "TRUNCATED"
    MALFORMED = "MALFORMED"

    @property
    def passing(self) -> bool:
        """Whether the same request may well work in a moment."""
        return self in (FailureCode.RATE_LIMITED, FailureCode.UNREACHABLE, FailureCode.SERVER_ERROR)

    @property
    def of_endpoint(self) -> bool:
        """Whether another text would probably fare no better."""
        return self.passing or self in (FailureCode.TIMED_OUT, FailureCode.MISCONFIGURED)


class ChatFailure(Exception):
    """Its message is fit for a caller: it holds neither the key nor the address."""

    def __init__(self, code: FailureCode, message: str) -> None:
        super().__init__(message)
        self.code, self.message = code, message


_FILTERED = "The provider's content filter stopped it. Use another model, or the rules."


def answer_in(body: bytes, key: str) -> dict[str, Any]:
    match _json(body):
        case {"choices": [{"finish_reason": "content_filter"}, *_]}:
            raise ChatFailure(FailureCode.FILTERED, _FILTERED)
        case {"choices": [{"message": {"refusal": str(words)}}, *_]} if words:
            raise ChatFailure(
                FailureCode.REFUSED, f"The model refused{_quoted(words, key)}. Use another, or the rules."
            )
        case {"choices": [{"finish_reason": "length"}, *_]}:
            raise ChatFailure(
                FailureCode.TRUNCATED,
                "The answer was cut short. Raise DOXA_LLM_MAX_TOKENS, or the model's context length.",
            )
        case {"error": error} if error:  # a gateway may have sent its status before the model failed
            raise complaint_in(502, body, key)
        case {"choices": [{"message": {"content": content}}, *_]}:
            text = _text_of(content)
            if (answer := _object_in(text)) is not None:
                return answer
            raise ChatFailure(
                FailureCode.MALFORMED,
                f"The model's answer is not a JSON object{_quoted(text, key)}. Use one with structured output.",
            )
    raise ChatFailure(FailureCode.MALFORMED, "The answer is not a chat completion. Check DOXA_LLM_URL.")


def complaint_in(status: int, body: bytes, key: str) -> ChatFailure:
    start = f"The model's endpoint answered {status}"
    if status in (401, 403):  # its words may give a part of the key
        return ChatFailure(FailureCode.MISCONFIGURED, f"{start}. Check DOXA_LLM_API_KEY.")
    match _json(body):
        case {"error": {"message": str(words)} | str(words)} | {"message": str(words)} | {"detail": str(words)}:
            start += _quoted(words, key)
    if status == 429:
        return ChatFailure(FailureCode.RATE_LIMITED, f"{start}. Try again later, or lower DOXA_LLM_PARALLEL.")
    if status == 408 or status >= 500:
        return ChatFailure(FailureCode.SERVER_ERROR, f"{start}. Try again later.")
    if re.search(rb"content_(filter|policy)", body):
        return ChatFailure(FailureCode.FILTERED, _FILTERED)
    if status in (400, 413, 422):
        return ChatFailure(FailureCode.REJECTED, f"{start}. Check DOXA_LLM_MODEL, and the model's context length.")
    return ChatFailure(FailureCode.MISCONFIGURED, f"{start}. Check DOXA_LLM_URL and DOXA_LLM_MODEL.")


def _json(body: bytes) -> object:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return None


def _text_of(content: object) -> str:
    if isinstance(content, list):
        parts = (each.get("text") for each in content if isinstance(each, dict))
        return "".join(each for each in parts if isinstance(each, str))
    return content if isinstance(content, str) else ""


def _object_in(text: str) -> dict[str, Any] | None:
    """Thinking, a code fence or a sentence may stand around it."""
    if not text.lstrip().startswith("{") and (thought := _THINKING.search(text)):
        text = text[thought.end() :]
    start = text.find("{")
    for _ in range(_STARTS_TRIED):
        if start < 0:
            break
        try:
            return dict(json.JSONDecoder().raw_decode(text, start)[0])
        except json.JSONDecodeError as error:
            start = text.find("{", max(error.pos, start + 1))
        except (ValueError, RecursionError):
            break
    return None


def _quoted(words: str, key: str) -> str:
    words = (words.replace(key, "[key]") if key else words)[: 10 * _SHOWN_CHARS]
    words = " ".join(redacted(words, secrets_in(words)).split())
    return f" ({words[:_SHOWN_CHARS]!r})" if words else ""
