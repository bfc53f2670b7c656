"""An answer that a language model has written."""

import strawberry

from doxa.core import limits
from doxa.recall.answering.written_answer import PER_REQUEST
from doxa.recall.answering.written_sources import question_to_send, sources_of
from doxa.recall.hit_texts import HitTexts
from doxa.resolvers.context import Context


@strawberry.type
class WrittenSentence:
    text: str
    citations: list[strawberry.ID] = strawberry.field(description="The hits that entail it.")


@strawberry.type(description="It has only the sentences that follow from the hits that they cite.")
class WrittenAnswer:
    text: str = strawberry.field(description="Empty if no sentence is left.")
    citations: list[strawberry.ID] = strawberry.field(description="The ids of hits, in the order of their first use.")
    sentences: list[WrittenSentence]
    dropped: int = strawberry.field(description="How many sentences failed the check.")
    notice: str | None = strawberry.field(description="Why the text is empty.")


def written_answer_of(context: Context, texts: HitTexts) -> WrittenAnswer:
    context.written_answers += 1
    limits.at_most("Written answers in one request", context.written_answers, PER_REQUEST, "Ask for fewer.")
    context.connection.check_time()
    question = texts.recalled.pool.question
    sources = sources_of(question, texts.recalled.hits, texts.observations())
    written = context.service.answer_writer.write(question_to_send(question), sources)
    sentences = [
        WrittenSentence(text=each.text, citations=[strawberry.ID(source.id) for source in each.sources])
        for each in written.sentences
    ]
    return WrittenAnswer(
        text=" ".join(each.text for each in sentences),
        citations=list(dict.fromkeys(id for each in sentences for id in each.citations)),
        sentences=sentences,
        dropped=written.dropped,
        notice=written.notice,
    )
