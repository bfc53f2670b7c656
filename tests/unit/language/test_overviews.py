"""Questions that ask for an overview."""

import pytest

from doxa.language.overviews import overview_topic


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("What has been going on with my health?", "my health?"),
        ("So, what’s new at work", "work"),
        ("How has the garden been going lately?", "the garden"),
        ("Can you catch me up on Larder?", "Larder?"),
        ("What is the latest version of Larder?", None),
        ("How long has it been?", None),
        ("How is Ada going to work?", None),
        ("What happened in March?", None),
    ],
)
def test_the_topic_is_told_from_the_words_that_frame_it(question, topic):
    assert overview_topic(question) == topic
