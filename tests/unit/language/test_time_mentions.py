"""The periods that questions name, and the times that are not understood."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doxa.core.time import finite, parse_time, rfc3339, to_datetime
from doxa.language.calendar_spans import last_period
from doxa.language.time_mentions import period_alone, time_in, without_times

WEDNESDAY = parse_time("2024-03-13T10:00").start


def days(period):
    return period and " ".join("-" if finite(each) is None else rfc3339(each)[:10] for each in period)


@pytest.mark.parametrize(
    ("phrase", "period"),
    [
        ("in summer 2021", "2021-06-01 2021-09-01"),
        ("in the spring of 2019", "2019-03-01 2019-06-01"),
        ("in winter 2020/21", "2020-12-01 2021-03-01"),
        ("in autumn last year", "2023-09-01 2023-12-01"),
        ("in May last year", "2023-05-01 2023-06-01"),
        ("last spring", "2023-03-01 2023-06-01"),
        ("last March", "2023-03-01 2023-04-01"),
        ("over the summer", "2023-06-01 2023-09-01"),
        ("in the 2010s", "2010-01-01 2020-01-01"),
        ("in the '90s", "1990-01-01 2000-01-01"),
        ("in the early eighties", "1980-01-01 1983-01-01"),
        ("in the 19th century", "1800-01-01 1900-01-01"),
        ("in Q3 2022", "2022-07-01 2022-10-01"),
        ("in the last quarter of 2022", "2022-10-01 2023-01-01"),
        ("last quarter", "2023-10-01 2024-01-01"),
        ("in H2 2021", "2021-07-01 2022-01-01"),
        ("in the first half of last year", "2023-01-01 2023-07-01"),
        ("in mid-2021", "2021-05-01 2021-09-01"),
        ("in late March 2022", "2022-03-22 2022-04-01"),
        ("at the end of 2019", "2019-09-01 2020-01-01"),
        ("before early 2020", "- 2020-01-01"),
        ("as of 2019", "2019-01-01 2020-01-01"),
        ("from 3 to 9 March 2025", "2025-03-03 2025-03-10"),
        ("between the 3rd and the 9th of March", "2024-03-03 2024-03-10"),
        ("March 3-9, 2023", "2023-03-03 2023-03-10"),
        ("from 28 February to 3 March 2023", "2023-02-28 2023-03-04"),
        ("from November to February 2022", "2021-11-01 2022-03-01"),
        ("from November 2021 to February", "2021-11-01 2022-03-01"),
        ("2016-2018", "2016-01-01 2019-01-01"),
        ("in 2016\u201318", "2016-01-01 2019-01-01"),
        ("from 2016 until 2018", "2016-01-01 2019-01-01"),
        ("after 2016 and before 2019", "2017-01-01 2019-01-01"),
        ("when I was still a student in 2012", "2012-01-01 2013-01-01"),
        ("the day before yesterday", "2024-03-11 2024-03-12"),
        ("the year before last", "2022-01-01 2023-01-01"),
        ("on Monday", "2024-03-11 2024-03-12"),
        ("at the weekend", "2024-03-09 2024-03-11"),
        ("next year", "2025-01-01 2026-01-01"),
    ],
)
def test_a_period_is_read_whole(phrase, period):
    question = f"Where did I live {phrase}?"
    mention = time_in(question, WEDNESDAY)
    assert (days(mention.period), mention.unread) == (period, False)
    assert not any(char.isdigit() for char in without_times(question))


@pytest.mark.parametrize(
    "question",
    [
        "Where did I live during the pandemic?",
        "Where did I live when I was at university?",
        "When I was still at university, where did I live?",
        "Where did I live in the summer of love?",
        "Do you remember where I lived during the war?",
        "Who employed Ada before the merger?",
        "Where did Ada work while living in Rome?",
        "Where did I live as a child?",
        "Ada's home in her twenties",
        "Where did I live in my last year at school?",
        "What car did I drive in college?",
        "Where did I live twenty-two years ago?",
        "Where did I live on 31 February 2023?",
        "Where did I live on 3/4/2021?",
        "I studied in Leeds. Where did I work then?",
        "Where did I live around Christmas 2020?",
        "Where did I live the summer I graduated?",
        "Where did I live last semester?",
        "Where did I live for most of 2019?",
        "Where did I live at 25?",
        "Where will I live when I retire?",
        "What was the price at launch?",
        "Which team owned billing at the product's launch?",
        "Where did I live between jobs?",
        "Where did I live between school and university?",
        "Who was my manager following the reorg?",
        "What did Ada weigh on admission?",
        "What was our database pre-migration?",
        "Where did I live to begin with?",
        "Ada's employer before the merger",
        "Tell me my address during the pandemic",
    ],
)
def test_another_time_that_is_not_understood_is_unread(question):
    mention = time_in(question, WEDNESDAY)
    assert mention.unread and not mention.period


@pytest.mark.parametrize(
    "question",
    [
        "How many coins have I bought since I started collecting?",
        "What did I buy since I started collecting during the pandemic?",
        "What do I do at the weekend?",
        "Where do I live in the summer?",
        "What do I drink during meetings?",
        "What do I eat when I am tired?",
        "Do you remember when I moved to Rome?",
        "Where did Ada work before Acme?",
        "What did I study at university?",
        "Who was the cat named after?",
        "Where do I live now, after I moved during the pandemic?",
        "The build failed when I ran it. Which database do we use?",
        "Who directed The Day After Tomorrow?",
        "Who won the 2018 World Cup?",
        "Fix the crash during startup",
        "How did we configure beans in Spring?",
        "Who got a letter from May?",
        "Does this may work for over 2000 users?",
        "Which ports are 2050-2100?",
        "Is my sister in her 30s?",
        "What did I eat at work?",
        "Which train did I take between Oslo and Bergen?",
        "What did I leave at the launch pad?",
        "Who did I meet at the station?",
        "What did Ada do at Merger?",
        "What do I do between jobs?",
        "Which cloud based tool do we use at launch?",
        "Update the docs before the release",
        "Let's talk after the release",
        "My build fails when I run it",
    ],
)
def test_a_habit_or_a_number_is_no_other_time(question):
    mention = time_in(question, WEDNESDAY)
    assert not mention.unread and not mention.period


@pytest.mark.parametrize(("day", "saturday"), [(9, 2), (10, 2), (11, 9), (15, 9)])
def test_last_weekend_is_the_latest_that_is_over(day, saturday):
    now = parse_time(f"2024-03-{day:02}").start
    assert last_period("weekend", to_datetime(now)).start.day == saturday
    assert days(time_in("Who came last weekend?", now).period) == f"2024-03-{saturday:02} 2024-03-{saturday + 2:02}"


WORDS = (
    "did in from to and until before since - the of early mid late first last half quarter this next 0 3 29 31 2021 "
    "2016-18 2021-13-45 90s 00s Feb May winter spr\u0131ng Q4 weekend Monday year days ago yesterday tomorrow"
)


@given(
    st.lists(st.sampled_from(WORDS.split()), max_size=9), st.sampled_from(["0001-01-01", "2024-02-29", "9999-12-31"])
)
def test_any_words_of_time_give_a_period_that_is_not_empty_or_none(words, now):
    mention = time_in(" ".join(words), parse_time(now).start)
    assert mention.period is None or (mention.period.start < mention.period.end and not mention.unread)


@pytest.mark.parametrize(
    ("question", "period"),
    [
        ("What happened on 8 May 2023?", "2023-05-08 2023-05-09"),
        ("Summarise last week", "2024-03-04 2024-03-11"),
        ("What have we been working on this week?", "2024-03-11 2024-03-18"),
        ("What did I say earlier today?", "2024-03-13 2024-03-14"),
        ("What did we do?", None),
        ("What did we eat yesterday?", None),
        ("Where did I work in 2021?", None),
        ("What are we doing today?", None),
        ("What did we say about tomorrow?", None),
    ],
)
def test_the_period_of_a_question_with_no_other_topic(question, period):
    assert days(period_alone(question, WEDNESDAY)) == period
