"""Asks a chat model for JSON, at the OpenAI-compatible endpoint that the server's environment names."""

import asyncio
import json
import os
import random
import re
import ssl
import time
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from enum import Enum
from functools import cache, lru_cache
from typing import Any

import httpx

from doxa.core.errors import bad_input, shown
from doxa.models.chat_reply import ChatFailure, FailureCode, answer_in, complaint_in

ATTEMPTS = 4
RESPONSE_BYTES = 2 * 1024 * 1024
FIRST_PAUSE_SECONDS = 0.5
_LOOPBACK = re.compile(r"localhost|127(\.\d+){3}|::1")
_HOW_TO_SET = "Set DOXA_LLM_URL and DOXA_LLM_MODEL where the server runs, and start it again."

Message = dict[str, str]


@dataclass(frozen=True, slots=True)
class ChatSettings:
    url: httpx.URL = field(repr=False)
    model: str
    key: str = field(repr=False)
    seconds: int
    """For one question, with all its retries."""
    max_tokens: int
    parallel: int

    @property
    def local(self) -> bool:
        return bool(_LOOPBACK.fullmatch(self.url.host))

    @classmethod
    def from_environment(cls) -> "ChatSettings | None":
        """None if no model is set."""
        address, model, key = (_setting(name) for name in ("DOXA_LLM_URL", "DOXA_LLM_MODEL", "DOXA_LLM_API_KEY"))
        if (auto := _setting("DOXA_LLM_AUTO")).lower() not in ("", "on", "off"):
            raise bad_input(f"DOXA_LLM_AUTO is {shown(auto)}. Give on or off.")
        if not (address or model or sends_automatically()):
            return None
        if not (address and model):
            raise bad_input(f"{'DOXA_LLM_MODEL' if address else 'DOXA_LLM_URL'} is not set. {_HOW_TO_SET}")
        if len(model) > 200 or not model.isprintable():
            raise bad_input(f"DOXA_LLM_MODEL is {shown(model)}. Give the name that the endpoint knows the model by.")
        if not re.fullmatch("[!-~]*", key):
            raise bad_input("DOXA_LLM_API_KEY holds characters that no key has. Copy it again.")
        return cls(
            _completions(address), model, key, _number("DOXA_LLM_TIMEOUT", 120, 500),
            _number("DOXA_LLM_MAX_TOKENS", 4096, 100_000), _number("DOXA_LLM_PARALLEL", 2, 32),
        )  # fmt: skip


def sends_automatically() -> bool:
    """Whether the operator lets new observations go to the model without a command."""
    return _setting("DOXA_LLM_AUTO").lower() == "on"


def _setting(name: str) -> str:
    return os.environ.get(name, "").strip()


def _number(name: str, default: int, most: int) -> int:
    text = _setting(name) or str(default)
    if not re.fullmatch(r"\d{1,6}", text, re.ASCII) or not 0 < int(text) <= most:
        raise bad_input(f"{name} is {shown(text)}. Give a whole number from 1 to {most:,}.")
    return int(text)


def _completions(address: str) -> httpx.URL:
    """The address is never shown, since it may hold a secret."""
    with suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(address)
        if url.scheme in ("http", "https") and url.host and not url.userinfo and (url.port or 0) < 2**16:
            return url.copy_with(path=url.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions")
    raise bad_input(
        "DOXA_LLM_URL is not an endpoint's address. Write it like http://127.0.0.1:8080/v1, with any key in "
        "DOXA_LLM_API_KEY."
    )


def object_schema(**properties: object) -> dict[str, Any]:
    """With every property required and no others, as strict structured output asks."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


class _Fallback(Enum):
    """What to do without when a server turns a request down, with the words by which it says so. In order."""

    TEMPERATURE = "temperature"
    MAX_TOKENS = "max_tokens"
    MAX_COMPLETION_TOKENS = "max_(completion_)?tokens"
    SCHEMA = "response.format|schema|grammar|structured.output"
    JSON_MODE = "response.format|json.(object|mode)"


class Chat:
    """Safe to share between threads."""

    def __init__(self, settings: ChatSettings) -> None:
        self.settings = settings
        self._fallbacks = frozenset[_Fallback]()

    def ask(self, messages: list[Message], name: str, schema: dict[str, Any]) -> dict[str, Any]:
        """Gives a JSON object, or raises ChatFailure.

        Not every server holds a model to the schema, so describe it in the messages too, and check the answer.
        """
        try:
            # Unlike the time-outs of a socket, a cancelled task also ends an answer that trickles in.
            return asyncio.run(asyncio.wait_for(self._ask(messages, name, schema), self.settings.seconds))
        except TimeoutError:
            message = (
                f"The model did not answer within {self.settings.seconds} s. Try again, or raise DOXA_LLM_TIMEOUT."
            )
            raise ChatFailure(FailureCode.TIMED_OUT, message) from None

    async def _ask(self, messages: list[Message], name: str, schema: dict[str, Any]) -> dict[str, Any]:
        deadline, attempt, fallbacks = time.monotonic() + self.settings.seconds, 0, self._fallbacks
        while True:
            wait = None
            try:
                response, body = await self._post(self._request(messages, name, schema, fallbacks))
                if response.status_code == 200:
                    self._fallbacks = fallbacks
                    return answer_in(body, self.settings.key)
                if more := _asked_for(response.status_code, body, fallbacks):
                    fallbacks |= {more}
                    continue
                wait = _retry_after(response.headers.get("retry-after", ""))
                raise complaint_in(response.status_code, body, self.settings.key)
            except ChatFailure as failure:
                pause = FIRST_PAUSE_SECONDS * 2**attempt * random.uniform(1, 1.5) if wait is None else wait
                attempt += 1
                if not failure.code.passing or attempt == ATTEMPTS or time.monotonic() + pause >= deadline:
                    raise
            await asyncio.sleep(pause)

    def _request(
        self, messages: list[Message], name: str, schema: dict[str, Any], without: frozenset[_Fallback]
    ) -> dict[str, object]:
        request: dict[str, object] = {"model": self.settings.model, "messages": messages}
        if _Fallback.TEMPERATURE not in without:
            request["temperature"] = 0
        if _Fallback.MAX_TOKENS not in without:
            request["max_tokens"] = self.settings.max_tokens
        elif _Fallback.MAX_COMPLETION_TOKENS not in without:
            request["max_completion_tokens"] = self.settings.max_tokens
        if _Fallback.SCHEMA not in without:
            described = {"name": name, "strict": True, "schema": schema}
            request["response_format"] = {"type": "json_schema", "json_schema": described}
        elif _Fallback.JSON_MODE not in without:
            request["response_format"] = {"type": "json_object"}
        return request

    async def _post(self, request: dict[str, object]) -> tuple[httpx.Response, bytes]:
        """It follows no redirect, and asks for no compression, which would get round the limit on size."""
        url, key, body = self.settings.url, self.settings.key, bytearray()
        headers = {"Content-Type": "application/json", "Accept-Encoding": "identity"}
        headers |= {"Authorization": f"Bearer {key}"} if key else {}
        try:
            async with (
                httpx.AsyncClient(timeout=None, verify=_tls(), trust_env=not self.settings.local) as client,
                client.stream("POST", url, content=json.dumps(request), headers=headers) as response,
            ):
                async for chunk in response.aiter_raw():
                    body += chunk
                    if len(body) > RESPONSE_BYTES:
                        message = f"The answer is over the limit of {RESPONSE_BYTES:,} bytes. Check DOXA_LLM_URL."
                        raise ChatFailure(FailureCode.MALFORMED, message)
        except (httpx.HTTPError, OSError, ImportError, ValueError) as error:  # the last two: a proxy it cannot use
            message = (
                f"The model's endpoint did not answer ({type(error).__name__}). Check that it runs, and DOXA_LLM_URL."
            )
            raise ChatFailure(FailureCode.UNREACHABLE, message) from None
        return response, bytes(body)


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def _asked_for(status: int, body: bytes, made: frozenset[_Fallback]) -> _Fallback | None:
    said = body[:10_000].decode(errors="replace").lower() if status in (400, 422, 500, 501) else ""
    return next((each for each in _Fallback if each not in made and re.search(each.value, said)), None)


def _retry_after(header: str) -> float | None:
    if re.fullmatch(r"\d{1,9}(\.\d+)?", header, re.ASCII):
        return float(header)
    with suppress(ValueError, OverflowError):
        return max(parsedate_to_datetime(header).timestamp() - time.time(), 0)
    return None


_chat = lru_cache(maxsize=1)(Chat)


def configured_chat() -> Chat:
    """One for the process, so that what a server turns down is asked for only once."""
    if not (settings := ChatSettings.from_environment()):
        raise bad_input(f"This server has no language model. {_HOW_TO_SET}")
    return _chat(settings)
