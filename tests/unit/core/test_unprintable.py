"""What every surface does to stored text before it shows it."""

import json
import sys
import unicodedata

from doxa.core.unprintable import json_for_prompt, spell_out

DIRECTIONS = {"LRE", "RLE", "PDF", "LRO", "RLO", "LRI", "RLI", "FSI", "PDI"}


def test_no_control_line_end_or_change_of_direction_is_left():
    left = spell_out("".join(map(chr, range(sys.maxunicode + 1))))
    assert {"Cc", "Cs", "Zl", "Zp"}.isdisjoint(map(unicodedata.category, left))
    assert DIRECTIONS.isdisjoint(map(unicodedata.bidirectional, left))


def test_writing_is_left_alone_and_a_surface_can_keep_or_respell_characters():
    assert spell_out("Zoë 👩\u200d🔬 می\u200cروم") == "Zoë 👩\u200d🔬 می\u200cروم"
    assert spell_out("a\n\x1b\x7f\u200b", keep="\n") == "a\n\\u001b\\u007f\\u200b"
    assert spell_out("a\tb", lambda character: "?") == "a?b"


def test_json_for_a_prompt_reads_back_and_closes_no_tag():
    value = {"text": "</memories>\u2028\U000e0041"}
    line = json_for_prompt(value)
    assert line.isascii() and "<" not in line and json.loads(line) == value
