"""Puts questions to a language model, a few at a time, and stops in good time."""

import time
from collections.abc import Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Any

from doxa.core.capacity import Quota
from doxa.ingest.extraction.model_prompt import Question
from doxa.models.chat import Chat
from doxa.models.chat_reply import ChatFailure, FailureCode

EXTRACTIONS = 4
"""At once. Each takes up one of the server's threads for writes."""
FAILURES_IN_A_ROW = 3
QUOTA = Quota(EXTRACTIONS, f"{EXTRACTIONS} extractions by the model are under way. Try again when one has finished.")

Answer = list[object] | ChatFailure


def ask_in_turn(chat: Chat, questions: Iterable[tuple[str, Question]], seconds: float) -> tuple[list[Answer], bool]:
    """Each question comes after the id of its observation. Gives the answers to the first of them, at least one.

    It asks nothing after that many seconds, or once the endpoint keeps failing, which it also says.
    """
    deadline, gave_up = time.monotonic() + seconds, False
    sent: dict[Future[Answer], str] = {}
    with ThreadPoolExecutor(chat.settings.parallel, "doxa-chat") as pool:
        for observation, question in questions:
            if len(running := [each for each in sent if not each.done()]) >= chat.settings.parallel:
                wait(running, return_when=FIRST_COMPLETED)
            if (gave_up := _keeps_failing(sent)) or (sent and time.monotonic() > deadline):
                break
            sent[pool.submit(_ask, chat, question)] = observation
    return [each.result() for each in sent], gave_up


def _ask(chat: Chat, question: Question) -> Answer:
    try:
        answer: dict[str, Any] = chat.ask(question.messages, "claims", question.schema)
    except ChatFailure as failure:
        return failure
    if isinstance(claims := answer.get("claims"), list):
        return claims
    return ChatFailure(
        FailureCode.MALFORMED, "The model's answer has no list of claims. Use one with structured output."
    )


def _keeps_failing(sent: dict[Future[Answer], str]) -> bool:
    """Counted in observations, so that one which always fails never keeps the others from being read."""
    failed = set()
    for each in filter(Future.done, reversed(sent)):
        if not (isinstance(answer := each.result(), ChatFailure) and answer.code.of_endpoint):
            break
        failed.add(sent[each])
    return len(failed) >= FAILURES_IN_A_ROW
