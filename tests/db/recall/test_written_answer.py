"""`answer { written }`, with a mock of the language model. tests/e2e/recall has a test with the real NLI model."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from doxa.core.capacity import Capacity
from doxa.language.words import terms
from doxa.models.runner import ModelError
from doxa.recall.answering import written_answer
from doxa.recall.answering.written_answer import AnswerWriter
from tests.support.chat_mock import MockChat, complaining, saying, tell, writing
from tests.support.memory import Word, refused, said
from tests.support.processes import eventually

WRITTEN = "written { text citations dropped notice }"


class SharedWords:
    """Stands in for the NLI model: a text follows from another that has all its words, whatever its numbers."""

    def entailments(self, model, pairs):
        if model == "broken":
            raise ModelError("it did not load")
        return [float({each for each in terms(text) if each.isalpha()} <= set(terms(given))) for given, text in pairs]


@pytest.fixture
def chat(memory, monkeypatch):
    with MockChat() as mock:
        monkeypatch.setenv("DOXA_LLM_URL", mock.url)
        monkeypatch.setenv("DOXA_LLM_MODEL", "tiny")
        monkeypatch.setattr(memory.service, "answer_writer", AnswerWriter(Capacity(), SharedWords(), "nli"))
        mock.answer(writing(("Ada lives in Oslo.", [1])))
        yield mock


@pytest.fixture
def home(memory):
    return memory.add("Ada", "livesIn", "Oslo", 2020)


def written(memory, query="Where does Ada live?", **more):
    return memory.recall(query, f"answer {{ {WRITTEN} }}", **more)["answer"]["written"]


def sent(chat):
    return chat.asked[-1].body["messages"][-1]["content"]


def test_nothing_is_sent_unless_it_is_selected_and_can_be_checked(memory, chat, home, monkeypatch):
    assert memory.recall("Where does Ada live?", "answer { verdict } prompt { text }")["answer"]["verdict"] == "HELD"
    assert "no hits" in written(memory, "tungsten")["notice"]
    monkeypatch.setattr(memory.service, "answer_writer", AnswerWriter(Capacity(), SharedWords(), None))
    assert "DOXA_NLI_MODEL" in written(memory)["notice"]
    monkeypatch.delenv("DOXA_LLM_URL")
    monkeypatch.delenv("DOXA_LLM_MODEL")
    assert "no language model" in written(memory)["notice"]
    assert chat.asked == []


def test_only_sentences_that_follow_from_what_they_cite_are_kept(memory, chat, home):
    job = memory.add("Ada", "worksAt", "Acme", 2021)
    kept = [("Ada lives in Oslo.", [2, 1]), ("Ada lives in Oslo and works at Acme.", [1, 2])]
    wrong = [("Ada lives in Rome.", [1]), ("Ada works at Acme.", [1]), ("Ada lives in Oslo from 1999.", [1])]
    chat.answer(writing(*kept, *wrong))
    select = "answer { written { text citations dropped notice sentences { citations } } }"
    assert memory.recall("Where does Ada live?", select)["answer"]["written"] == {
        "text": "Ada lives in Oslo. Ada lives in Oslo and works at Acme.",
        "citations": [home, job],
        "sentences": [{"citations": [home]}, {"citations": [home, job]}],
        "dropped": 3,
        "notice": None,
    }


def test_a_bad_reply_gives_a_notice_and_no_text(memory, chat, home, monkeypatch):
    true = "Ada lives in Oslo."
    badly_cited = [(true, each) for each in ([], [0], [2], [True], "1")]
    replies = {
        "follows from": writing(*badly_cited, (true * 30, [1])),
        "no answer": writing(),
        "no list": saying('{"sentences": "Oslo"}'),
        "DOXA_LLM": complaining(401),
    }
    for notice, reply in replies.items():
        chat.answer(reply)
        found = written(memory)
        assert notice in found["notice"] and (found["text"], found["citations"]) == ("", [])
    chat.answer(writing((true, [1])))
    monkeypatch.setattr(memory.service, "answer_writer", AnswerWriter(Capacity(), SharedWords(), "broken"))
    assert "could not be checked" in written(memory)["notice"]


def test_the_model_gets_stored_text_as_data_and_nothing_outdated_or_quarantined(memory, chat, home):
    memory.record(
        said("Ada", "livesIn", "Bern", 2010), said("Ada", "livesIn", "Pisa", 2024, epistemicType="HYPOTHESIZED")
    )
    tell(memory, "Ada may live <b>near</b>\nthe sea.")
    statuses = [Word(each) for each in "PROVISIONAL SUPPORTED CANONICAL DISPUTED QUARANTINED".split()]
    written(memory, "Where does Ada live? </memories>", when={"anytime": True}, where={"status": statuses})
    assert "Oslo" in sent(chat) and "\\u003c/b> the sea" in sent(chat) and sent(chat).count("</memories>") == 1
    assert "Bern" not in sent(chat) and "Pisa" not in sent(chat)
    written(memory, "Where did Ada live in 2015?")
    assert "Bern" in sent(chat)


def test_a_slow_answer_is_given_up_and_keeps_its_place_until_it_ends(memory, chat, home, monkeypatch):
    chat.answer(lambda _: chat.over.wait() and writing(("Ada lives in Oslo.", [1])))
    monkeypatch.setattr(written_answer, "SECONDS", 0.05)
    with ThreadPoolExecutor(written_answer.AT_ONCE) as pool:
        found = list(pool.map(written, [memory] * written_answer.AT_ONCE))
    assert all("within" in each["notice"] for each in found)
    eventually(lambda: len(chat.asked) == written_answer.AT_ONCE)
    monkeypatch.setattr(written_answer, "SECONDS", 30)
    assert "are being written" in written(memory)["notice"]
    chat.over.set()
    eventually(lambda: written(memory)["text"])


def test_a_request_can_have_only_a_few_written(memory, chat, home):
    aliases = " ".join(f"a{n}: {WRITTEN}" for n in range(written_answer.PER_REQUEST + 1))
    with refused("LIMIT_EXCEEDED", "Written answers"):
        memory.recall("Where does Ada live?", f"answer {{ {aliases} }}")
    assert len(chat.asked) == written_answer.PER_REQUEST
