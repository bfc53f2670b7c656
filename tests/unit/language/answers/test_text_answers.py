"""The rules around the reader. Here the span that it would pick is marked with [brackets]."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doxa.core.time import DAY, parse_time
from doxa.language.answers.announcements import announcements
from doxa.language.answers.findings import finding_in
from doxa.language.answers.questions import AnswerType, Aspect, Which, asks_for_the_latest, form_of, in_first_person
from doxa.language.answers.resolution import resolve
from doxa.language.answers.values import same_answer
from doxa.language.answers.windows import READ_CHARS, Text, windows_in, worth_reading
from doxa.language.extraction.tokens import Phrases
from doxa.language.outdated_parts import parted, sentence_naming
from doxa.language.time_mentions import time_in
from doxa.language.words import terms

START = parse_time("2024-01-01").start


def resolved(question, *turns, order=None, apart=31 * DAY):
    """A number in front of a bracket is the reader's margin, which is otherwise 10."""
    form, asked, findings = form_of(question), frozenset(terms(question)), []
    texts = [
        Text(f"obs_{n}", re.sub(r"-?\d*\[|\]", "", each), START + apart * n, None, 0.7) for n, each in enumerate(turns)
    ]
    windows = windows_in([texts[n] for n in order or range(len(texts))], dict.fromkeys(asked, 1))
    for window in windows:
        if marked := re.search(r"(-?\d*)\[(.*?)\]", turns[int(window.source.id[4:])]):
            span = marked.start(), marked.start() + len(marked[2])
            findings.append(finding_in(window, span, int(marked[1] or 10), form))
    found = resolve([each for each in findings if each], windows, form, time_in(question, START + 999 * DAY).period)
    return found.answer and found.answer.text, [each.text for each in found.outdated]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Where do I live?", (AnswerType.PLACE, Aspect.STATE, Which.LATEST)),
        ("How many books have I read?", (AnswerType.QUANTITY, Aspect.RUNNING_TOTAL, Which.LATEST)),
        ("How much did I pay for the bike?", (AnswerType.QUANTITY, Aspect.EVENT, Which.LATEST)),
        ("How many weddings did I go to?", None),
        ("How many shirts did I pack for my trip to Peru?", (AnswerType.QUANTITY, Aspect.EVENT, Which.LATEST)),
        ("How many shirts did I pack for my trips?", None),
        ("How many days did I miss last month because of work?", None),
        ("How much did I spend on the bike and the lock?", None),
        ("Which languages do I speak?", (AnswerType.THING, Aspect.LIST, Which.LATEST)),
        ("What is my favourite tea?", (AnswerType.THING, Aspect.STATE, Which.LATEST)),
        ("Who was my boss before?", (AnswerType.PERSON, Aspect.STATE, Which.PREVIOUS)),
        ("How often did I swim at first?", (AnswerType.FREQUENCY, Aspect.STATE, Which.FIRST)),
        ("How much did I spend in total?", None),
        ("How much older am I than Bo?", None),
        ("Did I finish the book?", None),
        ("Why did I move?", None),
        ("Where did I live? Where do I live now?", None),
        ("Where should I eat?", None),
        ("boiler repair", None),
    ],
)
def test_the_form_of_a_question(question, expected):
    form = form_of(question)
    assert (form and (form.answer_type, form.aspect, form.which)) == expected


def test_the_last_word_matters_most_for_a_state_but_not_for_an_event():
    assert asks_for_the_latest("Where do I park?") and asks_for_the_latest("Do I still swim?")
    assert not any(map(asks_for_the_latest, ("When did I swim?", "Why did I move?", "Where is Oslo?")))


def test_a_question_about_a_speaker_is_put_as_they_would_put_it():
    assert in_first_person("Where does Ada keep her bike?", {"ada"}) == "Where do I keep my bike?"
    assert in_first_person("Who is Ada's boss?", {"ada"}) == "Who is my boss?"


@pytest.mark.parametrize(
    "later",
    [
        "I hope to live in [Rome] one day.",
        "If I win, I live in [Rome].",
        "I'm thinking of living in [Rome].",
        "I don't live in [Rome].",
        "My sister lives in [Rome].",
        "Marcus lives in [Rome].",
        "Marcus and Bo live in [Rome].",
        "When we were first married we lived in [Rome].",
        "I used to live in [Rome].",
        "In 2009 I lived in [Rome].",
        "Should I live in [Rome]?",
        "Would [Rome] be a good place to live?",
        "I don't think I could live in [Rome].",
        "Next month I start living in [Rome].",
        "I almost went to live in [Rome].",
        "I'm leaning towards living in [Rome].",
        "I'm going to school and to live in [Rome].",
        "I live well, considering a move to [Rome].",
        "I was wondering if you know where to live in [Rome].",
        "I don't know anyone who lives in [Rome].",
        "It's not like I live in [Rome].",
        "I'd rather we lived in [Rome].",
        "The plan was to live in [Rome].",
        "I'm almost ready to live in [Rome].",
        "I can't believe people live in [Rome].",
        "My teacher lives in [Rome].",
        "There's a place to live in [Rome].",
    ],
)
def test_what_is_no_present_fact_of_the_speaker_replaces_nothing(later):
    assert resolved("Where do I live?", "I live in [Oslo].", later) == ("Oslo", [])


@pytest.mark.parametrize(
    ("question", "turns", "expected"),
    [
        ("Where do I live?", ["I live in [Oslo].", "I live in [Rome] now."], ("Rome", ["Oslo"])),
        ("Where do I live?", ["I live in [Oslo].", "I moved to [Rome] in 2019."], ("Rome", ["Oslo"])),
        ("Where do I live?", ["I live in [Oslo].", "I no longer live in [Oslo]."], (None, [])),
        ("Which gym do I use?", ["Cancelled [Gymbox], I never went."], (None, [])),
        ("Where do I live?", ["I live in [Oslo].", "Sold the flat in Oslo."], (None, [])),
        ("Where do I live?", ["I live in [Oslo].", "Keys to the place in -4[Rome]!"], (None, [])),
        ("Where did I live before?", ["I live in [Oslo].", "I live in [Rome]."], ("Oslo", ["Oslo"])),
        ("Where did I live before?", ["I live in [Oslo]."], (None, [])),
        ("Where did I live in January 2024?", ["I live in [Oslo].", "I live in [Rome]."], ("Oslo", [])),
        ("Who won the medal in 1950?", ["[Bo] won the medal in 1954."], (None, [])),
        ("How many books have I read?", ["I've read [three] books.", "I read my [fifth] book."], ("fifth", ["three"])),
        ("How many books have I read?", ["I've read [three] books.", "I read [two] more books."], (None, [])),
        ("How many books have I read?", ["I've read [nine] books.", "I've read [two] books."], (None, [])),
        ("How many bikes do I have?", ["I have done [2,000] miles on my bikes."], (None, [])),
        ("Which tea is my favourite?", ["I want to bake with my favourite tea, [sencha]."], ("sencha", [])),
        ("What game did I beat?", ["I beat that last boss in [Celeste]."], ("Celeste", [])),
        ("Who is my boss?", ["My boss? [She has left twice]."], (None, [])),
        ("Where do I swim?", ["I swim on [Wednesdays]."], (None, [])),
        ("How much is a jar?", ["A jar is [£3].", "Had to put the jar up to £4."], (None, [])),
        ("How many coins do I have?", ["I have [37] coins.", "I added a rare one to the coins."], (None, [])),
        ("What did I buy?", ["I bought [a lamp].", "I bought [a rug]."], (None, [])),
        ("What do I like?", ["I like [tea].", "I like 2[jazz]."], (None, [])),
        ("What do I like?", ["I like [tea].", "I gave up tea."], (None, [])),
        (
            "Which phone do I use?",
            ["My phone is a [Nokia].", "I replaced my old phone with a [Pixel]."],
            ("Pixel", ["Nokia"]),
        ),
        ("Which car do I drive?", ["My car is a [Fiat].", "I sold the car and bought a [Mazda]."], ("Mazda", ["Fiat"])),
        ("Which phone do I use?", ["I use a [Pixel 8] phone.", "My 4[Pixel] phone has died."], (None, [])),
        ("What was my name before?", ["I changed my name from [Quill] to Marsh."], ("Quill", [])),
        (
            "Which guitar did I play before the Taylor?",
            ["I play a [Fender] guitar.", "I play a [Yamaha] guitar.", "I play a [Taylor] guitar."],
            ("Yamaha", []),
        ),
        ("Where did I work before Acme?", ["I work at [Globex].", "Years ago I worked at Acme."], (None, [])),
        ("Where do I live?", ["I live in [Oslo].", "I grew up in Cork and moved to [Rome]."], (None, [])),
        ("Where do I live?", ["I live in [Oslo].", "I moved from Cork to [Rome] as a kid."], (None, [])),
        ("Where did I live before Rome?", ["I live in [Oslo].", "I went to Rome on holiday."], (None, [])),
        ("How many miles have I run?", ["I have run [100] miles.", "My car has -2[40,000] miles on it."], (None, [])),
        ("Where did I work before?", ["I work at [Acme] since I left Globex."], (None, [])),
        ("What allergy do I have?", ["I have a [peanut] allergy.", "I have a [soy] allergy."], (None, [])),
        ("What amount have I raised?", ["I have raised [$500].", "I raised another [$50]."], (None, [])),
        ("What price have I set?", ["I have set a price of [$500].", "I set a price of [$400]."], ("$400", ["$500"])),
        ("What time do I wake?", ["I wake at [7am].", "In 2015 I would wake at [5am]."], ("7am", [])),
        ("What breed is my dog?", ["My dog is a [beagle].", "Can you suggest toys for my dog [Rex]?"], ("beagle", [])),
        ("What is my salary?", ["My salary is [$5].", "If I win, can I live on my [$70] salary?"], ("$5", [])),
        ("Where do I live?", ["I live in [Oslo].", "Did I mention that I live in [Rome]?"], ("Rome", ["Oslo"])),
        ("How long have I sung?", ["I have sung for [3 years].", "I am -3[34 years] old."], (None, [])),
        ("What did I buy?", ["I bought [a lamp].", "I bought 4[a rug]."], (None, [])),
        ("Who is my tutor?", ["My tutor is [Ola].", "I heard that her new tutor is [Bo]."], ("Ola", [])),
        ("Where did I get the phone?", ["I want a case for the phone I got at [Argos]."], ("Argos", [])),
        ("How much did I pay for the hat?", ["On May 5th I paid almost [$40] for the hat."], ("$40", [])),
        ("What is my cat called?", ["Can you suggest toys for my cat, [Luna]?"], ("Luna", [])),
        ("What is my cat called?", ["Should I call my cat [Luna]?"], (None, [])),
        ("When is my aunt's birthday?", ["My aunt has her birthday on [9 March]."], ("9 March", [])),
        ("When did I go to the pottery class?", ["I went to the dance class on 18[3 May]."], (None, [])),
        ("When did I go to the pottery class?", ["I love pottery.", "I went to the class on [3 May]."], ("3 May", [])),
        ("How many parks have I seen?", ["I saw [two] parks last week."], (None, [])),
        ("How many points have I earned?", ["I've earned [9] points.", "I'm up to 350 points."], (None, [])),
        (
            "How long have I had my cough?",
            ["I've had my cough [3 weeks].", "It has been -2[2 months]."],
            ("2 months", ["3 weeks"]),
        ),
        ("How long have I had my cough?", ["I've had my cough [2 months].", "It has been [3 weeks]."], (None, [])),
    ],
)
def test_which_answer_holds(question, turns, expected):
    assert resolved(question, *turns) == expected


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ("My grade is [3.8].", ("3.8", ["3.7"])),
        ("Sorry, my grade is 4[3.8].", ("3.8", ["3.7"])),
        ("One school asks for a grade of -3[3.8].", ("3.7", [])),
        ("Typo, the grade is -3[3.8].", (None, [])),
        ("The grade is 4[3.8].", (None, [])),
        ("My grade may well come to 4[3.8], they say.", ("3.7", [])),
        ("I got a grade of 4[3.8].", (None, [])),
    ],
)
def test_within_one_conversation_a_correction_replaces_and_an_aside_does_not(later, expected):
    assert resolved("What is my grade?", "My grade is [3.7].", later, apart=1) == expected


def test_ideas_that_come_up_in_one_conversation_are_no_changes_of_plan():
    question, turns = "Where am I planning to stay?", ("I plan to stay in [Oslo].", "I plan to stay by [the sea].")
    assert resolved(question, *turns, apart=1) == (None, [])
    assert resolved(question, *turns) == ("the sea", ["Oslo"])


@given(st.lists(st.sampled_from(["Oslo", "Rome", "Cork"]), min_size=1, max_size=5), st.randoms())
def test_the_latest_word_holds_in_whatever_order_the_turns_are_found(towns, random):
    order = random.sample(range(len(towns)), len(towns))
    answer, outdated = resolved("Where do I live?", *(f"I live in [{each}]." for each in towns), order=order)
    assert answer == towns[-1] and outdated == [each for each in reversed(towns) if each != answer]


@given(st.lists(st.text('I have 12 cats. \n"`?', max_size=400), max_size=20))
def test_what_is_read_is_bounded_and_is_the_turns_own_text(turns):
    question = "How many cats do I have?"
    windows = windows_in([Text(str(n), each, n, None, 0.5) for n, each in enumerate(turns)], {"cat": 1})
    chosen = worth_reading(windows, question, form_of(question))
    assert sum(len(question) + len(each.text) for each in chosen) <= READ_CHARS
    read = [(window, passage.text[start:end]) for passage in chosen for window, (start, end) in passage.sentences]
    assert all(text and text in window.text for window, text in read)
    windows_read = [window for passage in chosen for window in passage.windows]
    assert len(windows_read) == len(set(windows_read))


def test_answers_agree_in_other_words_but_not_in_other_units():
    assert same_answer("five", "5") and same_answer("Dunmore", "Dunmore Labs") and same_answer("$1,350", "1350")
    assert not same_answer("3 weeks", "3 months") and not same_answer("Oslo", "Rome")


def test_a_text_is_parted_around_what_is_outdated():
    text = "Hi! I live in Oslo. I keep bees."
    assert parted(text, [sentence_naming(text, "Oslo")]) == (["I live in Oslo."], ["Hi!", "I keep bees."])


@pytest.mark.parametrize(
    ("later", "days", "expected"),
    [
        ("first week at the new place, Dunmore Labs", 9, ["Dunmore Labs"]),
        ("Loving my new job!", 400, ["new job"]),
        ("Last day at Tarn Mill.", 9, ["Last day"]),
        ("Tarn Mill has shut down.", 9, ["shut down"]),
        ("Loving my new job!", 9, []),
        ("Started my new job on Monday.", 9, []),
        ("My first week at Tarn Mill was hard.", 400, []),
        ("I left Tarn Mill at five.", 400, []),
        ("I hope to get a new job at Dunmore Labs.", 400, []),
        ("My sister had her first week at Dunmore Labs.", 400, []),
        ("I might quit Tarn Mill.", 400, []),
        ("I've just got fired.", 9, ["got fired"]),
        ("I got fired up about it.", 9, []),
        ("I think Bo got fired.", 9, []),
    ],
)
def test_what_announces_a_change(later, days, expected):
    windows = windows_in([Text("obs", later, START + days * DAY, None, 0)], {})
    cues, form = Phrases("new job|first week at"), form_of("Where do I work?")
    found = announcements(windows, "Tarn Mill", START, cues, form, lambda _: False, Phrases("got fired"))
    assert [each.text for each in found] == expected


@pytest.mark.parametrize(("name", "count"), [("Rome", 1), ("Postgres", 0)])
def test_only_a_place_succeeds_a_place(name, count):
    windows = windows_in([Text("obs", f"We moved to {name}.", START + DAY, None, 0)], {})
    form, is_place = form_of("Where do I live?"), {"Oslo", "Rome"}.__contains__
    assert len(list(announcements(windows, "Oslo", START, Phrases("moved to"), form, is_place, Phrases("")))) == count


def test_a_year_is_no_count():
    turns = "I have [37] coins.", "Among my coins I have a [1915] quarter."
    assert resolved("How many coins do I have?", *turns)[0] != "1915"


def test_only_the_best_sentences_of_a_very_long_turn_are_made_into_passages(monkeypatch):
    question, made = "How many cats do I have?", []
    monkeypatch.setattr("doxa.language.answers.windows._around", lambda window, _: made.append(window) or window.span)
    found = windows_in([Text("obs", "I have 12 cats at home. " * 1000, START, None, 0.5)], {"cat": 1})
    assert worth_reading(found, question, form_of(question)) and len(made) < 100
