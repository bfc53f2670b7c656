"""What the built-in phrasings find, and what they leave alone. All the sentences are fiction."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doxa.core.time import FIRST, LAST, parse_time
from doxa.ingest.extraction.by_rules import extracted_claims
from doxa.language.extraction.findings import FINDINGS
from doxa.ontology.compiler import compile_ontology
from tests.support.memory import short

NOW = parse_time("2024-06-15T12:00").start  # a Saturday


def extracted(text, speaker=None, now=NOW):
    return extracted_claims(text, speaker, now, compile_ontology([]))


def told(text, now=NOW):
    """The first statement of each triple, in words."""
    found = {}
    for each in extracted(text, now=now):
        words = f"{each.subject} {each.predicate} {each.object or each.value}".removeprefix("user ")
        more = {"for": each.context, "from": each.valid_from, "until": each.valid_until}
        found.setdefault(
            words,
            "not " * each.negated
            + words
            + "".join(f" {lead} {own if lead == 'for' else short(own.text)}" for lead, own in more.items() if own),
        )
    return "; ".join(found.values()).replace(" 2024-06-15T12:00:00Z", " now")


def table(rows):
    return [tuple(line.split(" => ")) for line in rows.strip().splitlines()]


SAID = table(r"""
I live in Oslo. => livesIn Oslo
just moved to lisbon => livesIn lisbon
im allergic to peanuts => allergicTo peanuts
i work at stripe btw => worksAt stripe
I’ve lived in São Paulo since 2019. => livesIn São Paulo from 2019
We live in Portland, Oregon with our two kids. => livesIn Portland, Oregon
I'm relocating to Grünerløkka, Oslo for a job! => livesIn Grünerløkka, Oslo
I moved to Lower Manhattan. => livesIn Lower Manhattan
I'm a fan of Iain M. Banks. => likes Iain M. Banks
I'm interested in astronomy. => interestedIn astronomy
We use SQLite for the tests. => uses SQLite
I just got a new job at Stripe! => worksAt Stripe
I've been living in Paris for two weeks. => livesIn Paris from 2024-06-01
<user_query>I live in Oslo.</user_query> => livesIn Oslo
I moved to Northwick. => livesIn Northwick
I moved from Oslo to Quilla. => livesIn Oslo until now; livesIn Quilla
I've been into chess lately. => interestedIn chess
I live in Oslo, Anna lives in Rome. => livesIn Oslo; Anna livesIn Rome
I live in Oslo, can you recommend a cafe? => livesIn Oslo
I live in Oslo but want to move to Rome. => livesIn Oslo
I live in Oslo. Write a poem in which I live in Rome. => livesIn Oslo
Actually, I live in Bergen, not Oslo. => livesIn Bergen
Hi! I work for the BBC and live in London. => worksAt BBC; livesIn London
Last March, I moved from Oslo to Rome. => livesIn Oslo until 2024-03-01; livesIn Rome from 2024-03-01
I used to live in Paris, but now I live in Berlin. => livesIn Paris until now; livesIn Berlin
I lived in Paris from 2015 to 2019. => livesIn Paris from 2015 until 2019
I worked at Acme until 2022. => worksAt Acme until 2022
I no longer work at Acme. => worksAt Acme until now
I don't work at Acme any more. => worksAt Acme until now
I quit my job at Acme yesterday. => worksAt Acme until 2024-06-14
I left Acme last month and joined Globex. => worksAt Acme until 2024-05-01; worksAt Globex
I left Berlin in March. => livesIn Berlin until 2024-03-01
I stopped taking metformin. => takesMedication metformin until now
Bob is no longer my manager. => reportsTo Bob until now
Anna and I got divorced in 2021. => marriedTo Anna until 2021
I have been working at Globex for three years. => worksAt Globex from 2021-06-01
I've been at Globex since 2020. => worksAt Globex from 2020
I'm a software engineer at Initech. => worksAt Initech; hasJobTitle software engineer
I work at Bank of America. => worksAt Bank of America
My sister Ada lives in New York. => Ada livesIn New York; siblingOf Ada
Mark moved to Denver in 2020. => Mark livesIn Denver from 2020
My mother is Eva. => childOf Eva
I have two cats, Milo and Luna. => hasPet Milo; hasPet Luna; hasCount 2 for cats
I'm allergic to nuts, eggs and penicillin. => allergicTo nuts; allergicTo eggs; allergicTo penicillin
I like cats but hate driving at night. => likes cats; dislikes driving at night
My favourite colour is blue. => prefers blue for colour
I prefer Python for ML. => prefers Python for ML
I was born in Kraków in 1990. => bornIn Kraków
My birthday is 2 May 1985. => hasBirthday 1985-05-02
I study biology at MIT. => studiesAt MIT; majorsIn biology
I moved to Postgres. => usesDatabase Postgres
This project uses `pytest` and ruff. => project uses pytest; project uses ruff
I drive a blue 2018 Honda Civic. => hasVehicle Honda Civic
I traded in my old Fiat for a Tesla Model 3. => hasVehicle Fiat until now; hasVehicle Tesla Model 3
I own a road bike. => hasVehicle road bike
I own a grand piano. => owns grand piano
I sold my piano. => owns piano until now
I owe Sam $40 for the tickets. => owes Sam
I paid Sam back. => owes Sam until now
I'm planning a trip to Rome next month. => plans trip to Rome for 2024-07 until 2024-08-01
I'm planning a party for 3 March. => plans party for 2025-03-03 until 2025-03-04
I plan to move to Rome next year. => plans move to Rome for 2025 until 2026
I'm going to visit Ada next week. => plans visit Ada for 2024-W25 until 2024-06-24
I have a job interview on Friday. => plans job interview for 2024-06-21 until 2024-06-22
I now have 37 coins in my collection. => hasCount 37 for coins
My 5K personal best is 24:50. => hasPersonalBest 24:50 for 5K
I set a new PB of 140 kg in the deadlift. => hasPersonalBest 140 kg for deadlift
We use snake_case for column names. => hasConvention snake_case for column names
Our convention is to squash before merging. => hasConvention squash before merging
My husband is Teo French. => marriedTo Teo French
My husband is called Christian. => marriedTo Christian
My husband's name is Christian. => marriedTo Christian
My employer is American Express. => worksAt American Express
My favourite cuisine is Thai. => prefers Thai for cuisine
My boss is J. R. Okafor. => reportsTo J. R. Okafor
I report to É. Okafor. I live in Oslo. => reportsTo É. Okafor; livesIn Oslo
A. I. Okafor is my boss. => reportsTo A. I. Okafor
I code in C. Ada lives in Rome. => hasSkill C; Ada livesIn Rome
I work at Harlow, Finch & Orr. => worksAt Harlow, Finch & Orr
I joined Harlow, Finch, Lee, & Orr in 2020. => worksAt Harlow, Finch, Lee, & Orr from 2020
I bank with Harlow, Finch LLP. => banksWith Harlow, Finch LLP
Harlow, Finch & Orr is headquartered in Leeds. => Harlow, Finch & Orr headquarteredIn Leeds
My husband is Teo Marsh, Jr. => marriedTo Teo Marsh, Jr
I work at Acme, Bob & Sue live in Rome. => worksAt Acme
My address is 48 Mill Street but I hate it. => hasAddress 48 Mill Street
My address is 48 Mill Street and I work at Acme. => hasAddress 48 Mill Street; worksAt Acme
my address is 48 mill street for now => hasAddress 48 mill street
My address is Flat 2, 12 rue de la Paix, Paris - near the park. => hasAddress Flat 2, 12 rue de la Paix, Paris
My address is 48 Mill Street, Ada lives in Rome. => hasAddress 48 Mill Street; Ada livesIn Rome
My blood type is O- but I never donate. => hasBloodType O-
Our sprint goal is to ship search and fix login because Bo asked. => hasSprintGoal ship search and fix login
This sprint's goal is to fix login by 3 July. => hasSprintGoal fix login
I live in Bergen, sorry, I mean Oslo. => livesIn Oslo
i live in bergen i mean oslo => livesIn oslo
I live in Bergen. Sorry, I meant Oslo, not Bergen. => livesIn Oslo
I live in Bergen. *Oslo => livesIn Oslo
I live in Portland, Oregon, no, Salem. => livesIn Salem
I moved to Bergen last March (oops, to Oslo). => livesIn Oslo from 2024-03-01
I moved to Oslo in 2019, or rather 2020. => livesIn Oslo from 2020
My boss is Tom, er, Tim Lee. => reportsTo Tim Lee
My sister Ana, sorry, Eva, lives in Rome. => siblingOf Eva; Eva livesIn Rome
My address is 48 Mill Street, sorry, 84. => hasAddress 84 Mill Street
I'm allergic to peanuts, I mean walnuts. => allergicTo walnuts
I have a dog, no wait, a cat. => hasPet cat
I live in Oslo and like tea, no wait, I like coffee. => livesIn Oslo; likes coffee
I live in Oslo, I mean, it's cold here. => livesIn Oslo
I work at Acme. Sorry, Bob! => worksAt Acme
I like jazz. I mean, man, it's good. => likes jazz
I live in Bergen, well, actually Oslo. => livesIn Oslo
My wife is Min-jun. My son is Sebastian. => marriedTo Min-jun; parentOf Sebastian
Can you recommend a good story?\nI live in Oslo. => livesIn Oslo
I live in Oslo, sorry, Bob. => livesIn Oslo
I live in Oslo. No wait, I have another question. => livesIn Oslo
I live in Oslo. Actually, Rome is nicer. => livesIn Oslo
I work at Acme. Can you look at this cover letter?\n\nI live in Lyon. => worksAt Acme
Can you help with my CV? I work at Acme. => worksAt Acme
Can you look at this letter?\n> Hello\n\nI work at Acme. => worksAt Acme
""")


@pytest.mark.parametrize(("text", "claims"), SAID)
def test_what_is_stated_is_found(text, claims):
    assert sorted(told(text.replace(r"\n", "\n")).split("; ")) == sorted(claims.split("; "))


UNSAID = r"""
I wish I lived in Paris.
I'd love to live in Paris.
I would work at Google if they'd have me.
I never lived in Paris.
I have never worked at Google.
I didn't move to Rome.
I almost moved to Rome.
I haven't left Acme.
Should I move to Rome
do i live in oslo
I'm planning to move to Rome.
I'm thinking about moving to Rome.
I'm going to move to Rome.
I will be living in Rome.
I'm moving to Rome soon.
I'm moving to Rome! The flight leaves next Tuesday.
I'm moving to Rome on Friday.
I'm moving to Rome this summer.
I'm moving to Rome in 2030.
I'm moving to Rome in 3 weeks.
I'm moving to Rome at the end of the month.
I'm moving to Rome if I get the job.
I'm not moving to Rome.
I start at Google on Monday.
I'm joining Google.
I'm leaving Acme next week.
I'm leaving Acme.
Pretend I live in Paris.
Let's role play. I live in Paris and I work at Google.
Write a story where I live in Paris.
Write a bio. I live in Paris.
Translate to French: I live in Paris.
I live in Paris. Translate this to German.
How do you say I live in Paris in French?
She said "I live in Paris".
She said, I live in Paris.
She said: I live in Paris.
"I live in Paris," she said.
I live in Paris, she said.
Here is the email I got:\n\nHi Sam,\nI moved to Paris.
```\nI live in Paris.\n```
> I live in Paris.
Tom: I live in Paris.
Maybe Ada lives in Paris.
Ada lives in Paris, I think.
Ada probably lives in Paris.
I heard Ada moved to Paris.
It's not true that I live in Paris.
People think I live in Paris.
You said I live in Paris.
You live in Paris.
Nobody lives in Paris.
Living in Paris is expensive.
Moving to Paris would be great.
Use Postgres.
Please use Postgres for this.
Let's switch to Postgres.
We should use Postgres.
I live in Paris. Just kidding.
I live in Paris jk
I live in Paris or Rome.
My friend lives in Paris.
My friend's sister lives in Paris.
His wife Anna is nice.
My ex-wife Anna called.
I told my friend Python is slow.
I left Tom at the station.
I left Slack.
I left the keys at home.
I joined Sarah for lunch.
I work at night.
I live in Vim.
I moved to Python 3.
I moved to London Street.
I love it.
I love you.
I love that idea.
I like how you did it.
I'd like pizza.
I love Mondays, said no one ever.
Like Paris, Rome is old.
I have no pets.
I don't have a dog.
I'm not allergic to nuts.
I'm not a doctor.
I'm allergic to nuts, right?
Am I allergic to nuts?
When I live in Paris, I'll be happy.
Once I've moved to Paris, I'll call.
By next year I have moved to Paris.
I was going to move to Paris.
I dreamt I moved to Paris.
In my novel, Ada lives in Paris.
I'm staying in Paris for a week.
I'm working at Starbucks today.
I moved to Paris for the summer.
I moved the meeting to Paris.
The office moved to Paris.
Acme moved to Paris.
I've lived in Paris.
I have lived in Paris, Rome and Oslo.
I hope Ada likes jazz and lives in Paris.
I don't think Ada likes jazz and Bob lives in Paris.
It isn't as if I live in Paris.
Not that I live in Paris.
It's not because I live in Paris.
I'm moving to the next step.
I'm a bit tired.
Say I moved to Paris. What would change?
What would happen if, last year, I moved to Paris
I met Tom, who lives in Paris.
I called Tom and moved to the kitchen.
Add a test: Ada lives in Paris.
For example, Ada lives in Paris.
I left Paris this morning.
I left Paris for the weekend.
I went to Harvard.
I used to think I was allergic to nuts.
I bought time.
Is it true that Ada lives in Paris
I live in Paris (not).
I live in Paris in the game.
My goal: I live in Paris.
My plan is simple. I move to Paris, I work at Google.
I hate to bother you.
I love working with you.
Moved utils to Python.
I might be wrong, but Ada lives in Paris.
Correct me if I'm wrong, Ada lives in Paris.
I'm used to living in Paris.
I was living in Paris when it happened.
I applied to Google and hope to work at Google.
I moved to the couch.
I drive a hard bargain.
My husband is Norwegian.
My wife is South African.
My wife is Bhutanese.
My wife is London-based.
Could you take a look?\n\nI work at Tarn Mill.
My boss is Nigerian-American by birth.
My sister is Roman Catholic.
My wife is Head of Sales.
My boss is AMAZING!
My employer is German.
I work at Harlow, Finch & Orr, I think.
My address is wrong.
My address is the same as before.
My address is ada1@example.org.
I live in Bergen, no wait, that was years ago.
Can you look at this cover letter?\n\nI work at Tarn Mill. I live in Lyon.
Please review this short bio. I work at Tarn Mill.
Any thoughts on my friend's application?\nI work at Tarn Mill.
What do you think of this?\n\nI work at Tarn Mill.
I work at Tarn Mill. I live in Lyon.\n\nIs this cover letter any good? Be honest.
To whom it may concern,\nI work at Tarn Mill.
I owe Sam an apology.
I paid Sam back $10.
I have two questions.
I have two kids in college.
I'm going to try it tomorrow.
I'm not planning a trip to Rome next month.
I was planning a trip to Rome next month.
I plan to visit Rome on 3 March 2020.
I left Oslo yesterday for a work trip.
I left Oslo last week to visit my parents.
I left Oslo for a week.
I left Seattle and drove to Portland.
I moved to Rome last year but I don't live there anymore.
I joined Google in 2010 and left in 2014.
I moved to Paris in 2015, then to Rome in 2018.
I'm moving to Berlin at some point.
I'm moving to Berlin, but nothing is signed.
I'm relocating to Tokyo, can you help me find a flat?
I got a job at Acme. I start next month.
I quit Acme, effective next Friday.
I moved to Canada in the 90s.
I joined Google after college.
I'm living in Paris for two weeks.
I also work at Uber.
I joined Planet Fitness last week.
I'm interested in the Tokyo option.
I like films that make me cry.
I love the Victoria and Albert Museum.
I visited the Victoria and Albert Museum.
I bought some supplies.
We moved to Turborepo.
I moved to a new apartment.
I moved to Rome when I was five.
I don't like olives.
I think I'm allergic to cats.
I want to move to Rome and work at Acme.
I'm moving to Rome next month.
I live in Oslo?
I live in fear.
I gave my dog Benadryl.
I've been in Oslo for three days.
I'm interested in visiting Rome.
I moved to Rome in 2031.
She wrote “Hello. I live in Paris. Bye.”
<pasted>\nI live in Paris.\n</pasted>
""".strip().splitlines()


def test_nothing_comes_of_what_is_not_stated():
    assert {text: found for text in UNSAID if (found := told(text.replace(r"\n", "\n")))} == {}


@pytest.mark.parametrize(
    ("words", "start"),
    [
        ("last March", "2024-03-01"),
        ("last June", "2023-06-01"),
        ("in September", "2023-09-01"),
        ("in March of last year", "2023-03-01"),
        ("last summer", "2023-06-01"),
        ("last week", "2024-06-03"),
        ("on Monday", "2024-06-10"),
        ("about two years ago", "2022-06-01"),
        ("a couple of weeks ago", "2024-06-01"),
        ("on 3 March 2023", "2023-03-03"),
        ("on March 3rd, 2023", "2023-03-03"),
        ("on 2023-03-03", "2023-03-03"),
        ("back in early 2019", "2019"),
    ],
)
def test_dates_count_from_the_observation(words, start):
    assert told(f"I moved to Rome {words}.") == f"livesIn Rome from {start}"


@pytest.mark.parametrize(
    ("said_at", "text", "start", "end"),
    [
        ("2024-06-15T23:30-08:00", "I moved to Rome yesterday.", "2024-06-14", None),
        ("2024-06-15T07:00+09:00", "I moved to Rome yesterday.", "2024-06-14", None),
        ("2024-06-15T07:00+09:00", "I moved to Rome on 15 June.", "2024-06-14T22:00Z", None),
        ("2024-12-31T20:00-08:00", "I moved to Rome last year.", "2023", None),
        ("2024-06-15T23:30-08:00", "I no longer live in Rome.", None, "2024-06-16T07:30Z"),
        ("2024-06-15T23:30-08:00", "I have an exam tomorrow.", None, "2024-06-17T08:00Z"),
    ],
)
def test_dates_count_in_the_speakers_calendar(said_at, text, start, end):
    time = parse_time(said_at)
    claim, *_ = extracted_claims(text, None, time.start, compile_ontology([]), None, time.utc_offset_minutes)
    assert [claim.start, claim.end] == [each and parse_time(each).start for each in (start, end)]


def test_with_no_time_of_observation_only_absolute_dates_count():
    assert told("I moved to Rome last month.", None) == "livesIn Rome"
    assert told("I moved to Rome in 2019.", None) == "livesIn Rome from 2019"
    assert told("I left Acme two years ago.", None) == "not worksAt Acme"


def test_i_is_the_speaker_and_machines_assert_nothing():
    assert [each.subject for each in extracted("I live in Oslo.", "Ada")] == ["Ada"]
    for speaker in ("assistant", "Assistant", "system", "tool"):
        assert extracted("I live in Oslo. Ada lives in Rome.", speaker) == []
    for speaker, role, count in (("Robin", "assistant", 0), ("Ai", "user", 1)):
        assert len(extracted_claims("I live in Oslo.", speaker, NOW, compile_ontology([]), {"role": role})) == count


def test_a_span_is_where_the_claim_was_made_in_code_points():
    text = '\U0001f600 "I live in Oslo" is a song. In 2019, I moved to Oslo for work.'
    assert {(each.quote, each.span) for each in extracted(text)} == {("In 2019, I moved to Oslo", (30, 54))}


def test_one_text_gives_a_bounded_number_of_claims():
    assert len(extracted("".join(f"Ada{n} lives in Oslo. " for n in range(FINDINGS + 50)))) == FINDINGS


PIECES = sorted({word for text, _ in SAID for word in text.split()} | {*"\"'`\n,.:?(\ufffc\u0130", "999", "'s", "ago"})
TEXTS = st.lists(st.sampled_from([text for text, _ in SAID]) | st.sampled_from(PIECES) | st.text(max_size=3))


@given(TEXTS.map(" ".join), st.sampled_from([None, FIRST, NOW, LAST]), st.integers(0, 200))
def test_any_text_at_any_time_gives_exact_quotes(text, now, cut):
    for own in (text, text[:cut], text[cut:]):
        for each in extracted(own, now=now):
            assert own[slice(*each.span)] == each.quote
