"""Any stored text stays text, and any name gets a file of its own."""

import re
import unicodedata
from pathlib import PureWindowsPath

import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from doxa.export.vault.file_names import Paths, stem
from doxa.export.vault.markdown_text import inline, visible, wikilink, yaml_string
from tests.support.nasty import TEXTS

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [
    *"\\`*_[]()<>#$%=~^|{}@&;:!.-+/\"'? aA1\n\r\t\x7f\x85\u2028\u202e\u2066\u200b\u0301\u0338\U000e0041",
    *("[[", "]]", "![[x]]", "[a](b)", "<b>", "<!--", "&amp;", "&#35;", "%%", "==", "~~", "**", "__", "::", "---", ".."),
    *("#tag", "https://a.b", "www.a.b", "<% x %>", "CON", "nul.", "com1", "é", "e\u0301", "ß", "İ", "😀", ".md"),
]
texts = st.one_of(
    st.lists(st.sampled_from(PIECES), max_size=8).map("".join),
    st.sampled_from([each[:600] for each in TEXTS]),
    st.text(st.characters(exclude_categories=()), max_size=12),
)
many = settings(max_examples=4 * settings().max_examples)
OBSIDIAN = re.compile(r"\[|\]|(?<!\w)#\S|%%|==|\$|\^|::|://|www\.")
"""Its links, embeds, tags, comments, highlights, maths and block ids, Dataview's fields, and bare addresses."""
HIDDEN = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2066-\u2069\ud800-\udfff\U000e0041]")


def shown(markdown):
    """The text of a paragraph that has no markup."""
    opening, content, _ = MARKDOWN.parse(markdown)
    assert opening.type == "paragraph_open" and [each.type for each in content.children] == ["text"]
    return content.children[0].content


@many
@given(texts)
def test_text_is_shown_and_does_nothing(text):
    written = inline(text)
    assert shown(f"a {written} z") == f"a {visible(text)} z"
    assert not OBSIDIAN.search(re.sub(r"\\.", "x", written)) and not HIDDEN.search(written)


def test_ordinary_text_is_left_readable():
    text = "R&D at 9:30 in 2020. Zoë's snake_case (draft) - 京都 👩‍🔬"
    assert inline(text) == text
    assert inline("a\r\nb\u202ec") == "a↵b&lt;U+202E&gt;c"


@many
@given(texts)
def test_a_wikilink_is_one_link_to_its_file(name):
    path = f"Entities/{stem(name)}.md"
    link = wikilink(path, name)
    target, label = re.fullmatch(r"\[\[([^\[\]|#^]+)\|([^\[\]|]*)\]\]", link).groups()
    assert path in (target, f"{target}.md") and shown(link) == link
    assert not OBSIDIAN.search(label.replace("www.", "")) and not HIDDEN.search(link)


def test_a_link_keeps_the_extension_where_a_name_seems_to_have_one():
    assert wikilink("Entities/Node.js.md", "Node.js") == "[[Entities/Node.js.md|Node.js]]"


@many
@given(texts)
@example("[[Secret]]")
@example(" [a](https://b) ")
def test_a_property_reads_back_and_is_no_link(text):
    written = yaml_string(text)
    read = yaml.safe_load(f"aliases:\n  - {written}\nnext: 1\n")
    (alias,) = read.pop("aliases")
    assert read == {"next": 1} and not HIDDEN.search(written) and not re.search(r"\[|<%", written)
    if re.fullmatch(r"!?(\[\[.*\]\]|\[.*\]\(.*\))", text.strip(), re.DOTALL):
        assert "[" not in alias
    else:
        assert alias == text


@many
@given(texts)
def test_every_file_system_takes_the_name(name):
    file = f"{stem(name)}.md"
    assert not re.search(r'[<>:"/\\|?*]|^[. ]|[. ]\.md$', file) and not HIDDEN.search(file)
    assert not PureWindowsPath(file).is_reserved()
    assert len(file.encode()) < 140 and unicodedata.is_normalized("NFC", file)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("AC/DC", "AC-DC"),
        ("../../etc/passwd", "-..-etc-passwd"),
        ('Alien: "Who?" [1979]', "Alien - 'Who' (1979)"),
        ("..", "Unnamed"),
        (".obsidian", "obsidian"),
        ("nul.txt", "nul (entity).txt"),
        ("AGENTS", "AGENTS (entity)"),
        ("Conrad", "Conrad"),
        ("京" * 500, "京" * 40),
    ],
    ids=lambda each: ascii(each[:20]),
)
def test_names_stay_recognisable(name, expected):
    assert stem(name) == expected


alike = st.sampled_from(["Zoë", "ZOË", "Zoe\u0308", "a/b", "a|b", "A-B", "ß", "SS", "x" * 200, "x" * 201, "ß (id1)"])


@given(st.lists(alike, max_size=8), st.lists(alike, max_size=3))
def test_no_two_files_differ_only_in_case_or_composition(names, own):
    def same(path):
        return unicodedata.normalize("NFD", path).casefold()

    occupied = [f"Entities/{name}.md" for name in own]
    paths = Paths(occupied, {})
    given = [same(paths.take(f"id{n}", "Entities", stem(name), f"id{n}")) for n, name in enumerate(names)]
    assert len(set(given) - set(map(same, occupied))) == len(names)
