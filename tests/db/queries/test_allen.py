from tests.support.memory import Word, brief, refused, said

AGAINST_2010_TO_2020 = {
    "BEFORE": (2000, 2005),
    "MEETS": (2000, 2010),
    "OVERLAPS": (2005, 2015),
    "STARTS": (2010, 2015),
    "DURING": (2012, 2018),
    "FINISHES": (2015, 2020),
    "EQUALS": (2010, 2020),
    "FINISHED_BY": (2005, 2020),
    "CONTAINS": (2005, None),
    "STARTED_BY": (2010, 2025),
    "OVERLAPPED_BY": (2015, 2025),
    "MET_BY": (2020, 2025),
    "AFTER": (2022, None),
}


def test_all_13_as_a_filter_and_as_pairs(memory):
    memory.record(
        *(said("a", "tag", name, *years) for name, years in AGAINST_2010_TO_2020.items()),
        said("a", "tag", "only an ending", end=2015),
        said("b", "tag", "reference", 2010, 2020),
    )
    for name in AGAINST_2010_TO_2020:
        when = {"allen": {"relations": [Word(name)], "period": {"from": "2010", "until": "2020"}}}
        assert [each[0] for each in memory.timeline(when, subject="a")] == [name]
        pairs = memory.read(
            "pairs", "pairs { a { object { name } } relation } truncated", a={"subject": "a"}, b={"subject": "b"},
            relations=[Word(name)],
        )  # fmt: skip
        assert pairs == {"pairs": [{"a": {"object": {"name": name}}, "relation": name}], "truncated": False}


def test_open_ends_are_equal_and_a_timeless_claim_has_two(memory):
    memory.record(
        said("a", "tag", "open", 2010), said("a", "bornIn", "always", 1990), said("a", "tag", "year one", "0001")
    )

    def related(relation, **period):
        return [each[0] for each in memory.timeline({"allen": {"relations": [Word(relation)], "period": period}})]

    assert related("EQUALS", **{"from": "2010"}) == ["open"]
    assert related("EQUALS") == ["always"]
    assert related("FINISHES") == ["year one", "open"]
    assert related("FINISHED_BY", **{"from": "0001"}) == ["always"]


def test_no_claim_pairs_with_itself_and_first_says_truncated(memory):
    memory.record(*(said("a", "tag", name, 2010) for name in "xyz"))
    arguments = {"a": {}, "b": {}, "relations": [Word("EQUALS")]}
    pairs = memory.read("pairs", "pairs { a { id } b { id } } truncated", **arguments, first=6)
    assert len(pairs["pairs"]) == 6 and not pairs["truncated"]
    assert all(pair["a"] != pair["b"] for pair in pairs["pairs"])
    assert memory.read("pairs", "truncated", **arguments, first=5)["truncated"]
    with refused("BAD_INPUT", "a month"):
        memory.read("pairs", "truncated", **arguments, tolerance="a month")


def test_did_someone_change_jobs_within_a_month_of_moving(memory):
    memory.record(
        said("Ada", "livesIn", "Oslo", 2015),
        said("Ada", "livesIn", "Rome", "2023-05-20"),
        said("Ada", "worksAt", "Acme", 2018),
        said("Ada", "worksAt", "Initech", "2023-06-15"),
        said("Ben", "livesIn", "Oslo", 2016),
        said("Ben", "livesIn", "Bonn", "2023-05-01"),
        said("Ben", "worksAt", "Acme", 2019),
        said("Ben", "worksAt", "Globex", "2023-06-02"),
    )
    select = "pairs { a { subject { name } object { name } validFrom validUntil } b { object { name } } }"
    (pair,) = memory.read(
        "pairs", select, a={"predicate": "worksAt"}, b={"predicate": "livesIn"}, relations=[Word("MET_BY")],
        tolerance="P1M", sameSubject=True,
    )["pairs"]  # fmt: skip
    assert (pair["a"]["subject"]["name"], brief(pair["a"]), pair["b"]["object"]["name"]) == (
        "Ada",
        ("Initech", "2023-06-15", None),
        "Oslo",
    )
