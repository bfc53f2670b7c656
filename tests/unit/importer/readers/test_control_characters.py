"""A speaker's name that holds a control character."""

from tests.support.conversations import Reader

BAD = "Ad\x1ba"


def test_a_turn_is_kept_under_a_mended_name(tmp_path):
    (row,) = Reader(tmp_path)([{"role": "user", "name": BAD, "content": "ok"}])
    assert row["speaker"] == "Ad\ufffda"
