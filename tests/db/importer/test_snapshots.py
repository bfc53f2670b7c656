"""Files as snapshots of their source."""

import random
from concurrent.futures import Future

import pytest

from doxa.core import limits
from doxa.core.errors import DoxaError, unavailable
from doxa.importer import batches
from doxa.importer.batches import vocabulary_of
from doxa.importer.channel import Channel
from doxa.importer.files import Importer
from doxa.importer.options import Options
from doxa.ingest.mutations.imports.snapshots import import_snapshot
from tests.support.backups import restored, saved
from tests.support.memory import Memory, Word, brief, refused, triple

COLUMNS = "subject,predicate,object,valid_from,valid_until,subject_key"
OSLO, ROME, CHESS = "Ada,livesIn,Oslo", "Ada,livesIn,Rome", "Ben,memberOf,Chess"


class Direct(Channel):
    """`meanwhile` is called once, before the call that follows `after` others with the whole file's hashes."""

    def __init__(self, memory, meanwhile=None, after=0):
        self.memory, self.meanwhile, self.after = memory, meanwhile, after

    def submit(self, query, variables):
        if self.meanwhile and variables.get("whole"):
            self.after -= 1
            if self.after == -1:
                self.meanwhile()
        reply = Future()
        reply.set_result(self.memory.send(query, variables))
        return reply


def break_off():
    raise unavailable("The line is down.")


@pytest.fixture
def load(memory, tmp_path):
    def load(year, *rows, into=memory, meanwhile=None, after=0, yes=True, confirm=None, **options):
        (path := tmp_path / "hr.csv").write_text("\n".join([COLUMNS, *rows]) + "\n")
        importer = Importer(Options(snapshot=year and str(year), yes=yes, **options))
        importer.confirm, channel = confirm or importer.confirm, Direct(into, meanwhile, after)
        report = importer.send(channel, into.space, importer.open(path), vocabulary_of(channel, into.space))
        assert meanwhile is break_off or not yes or not report.error, report.error
        return report

    return load


def counts(report):
    return report.snapshot.starts, report.snapshot.ends, report.snapshot.changes, report.snapshot.stays


def everything(memory):
    return sorted((*triple(each), *brief(each)[1:], each["status"]).__repr__() for each in memory.claims())


def test_what_is_new_starts_what_is_gone_ends_and_what_stays_adds_nothing(memory, load):
    load(2021, OSLO, CHESS, "Cy,likes,tea")
    (tea,) = memory.claims(subject="Cy")
    dry = load(2022, ROME, "Cy,likes,tea", "Di,likes,jam", dry_run=True)
    assert memory.revision == 1
    assert counts(dry) == counts(load(2022, ROME, "Cy,likes,tea", "Di,likes,jam")) == (1, 1, 1, 1)
    assert memory.revision == 2 and memory.claims(subject="Cy") == [tea]
    assert counts(load(2022, ROME, "Cy,likes,tea", "Di,likes,jam")) == (0, 0, 0, 3) and memory.revision == 2
    load(2023, OSLO)
    assert memory.timeline(subject="Ada") == [("Oslo", 2021, 2022), ("Rome", 2022, 2023), ("Oslo", 2023, None)]
    (chess,) = memory.claims(subject="Ben", select="evidence { absentFrom } explain { changes { reason } }")
    assert chess["explain"]["changes"][-1]["reason"] == "A snapshot of hr.csv no longer lists it."
    assert chess["evidence"] == [{"absentFrom": "2022-01-01T00:00:00Z"}]
    assert memory.timeline(subject="Ben", snapshot={"revision": 1}) == [("Chess", 2021, None)]
    assert [each["claimCount"] for each in memory.read("snapshots", "claimCount")] == [1, 3, 3] and not memory.verify()


def test_absence_ends_no_other_sources_statement_and_a_listed_row_outlasts_what_would_end_it(memory, load):
    gym = "Ada,goesToGym,Fjord"
    memory.add("Ben", "memberOf", "Chess", "2021-06", source="club")
    load(2021, OSLO, gym, CHESS)
    memory.add("Ada", "livesIn", "Bern", 2022, source="diary")
    assert memory.timeline(subject="Ada", predicate="goesToGym") == [("Fjord", 2021, 2022)]
    load(2023, OSLO, gym)
    assert memory.timeline(subject="Ben") == [("Chess", 2021, None)]
    assert [each["status"] for each in memory.claims(predicate="livesIn")] == ["DISPUTED"] * 2
    load(2024, ROME, gym)
    assert memory.timeline(subject="Ada", predicate="goesToGym") == [("Fjord", 2021, None)] and not memory.verify()


def test_a_shortened_term_keeps_its_id_and_a_second_file_for_a_date_corrects_the_first(memory, load):
    load(2024, "Ada,memberOf,Council,2021,2027", CHESS)
    (term,) = memory.claims(subject="Ada")
    load(2025, "Ada,memberOf,Council,2021,2023", CHESS, "Cy,likes,tae")
    wrong = everything(memory)
    fixed = load(2025, "Ada,memberOf,Council,2021,2023", "Cy,likes,tea")
    assert memory.timeline() == [("Council", 2021, 2023), ("Chess", 2024, 2025), ("tea", 2025, None)]
    assert memory.claims(subject="Ada")[0]["id"] == term["id"]
    again = load(2026, "Ada,memberOf,Council,2021,2023", "Ada,memberOf,Council,2021,2027", "Cy,likes,tea")
    assert memory.timeline(subject="Ada") == [("Council", 2021, 2027)]
    memory.mutate("revert", target={"importId": again.import_id})
    assert memory.timeline(subject="Ada") == [("Council", 2021, 2023)]
    memory.mutate("revert", target={"importId": fixed.import_id})
    assert everything(memory) == wrong and not memory.verify()


def test_a_renamed_entity_has_its_latest_name_unless_somebody_chose_one(memory, load):
    def name():
        return memory.read("entity", "name", name="k1")["name"]

    load(2022, "Acme Two,likes,tea,,,k1")
    load(2021, "Acme One,likes,tea,,,k1")
    assert name() == memory.read("entity", "name", name="Acme One")["name"] == "Acme Two"
    third = load(2023, "Acme Three,likes,tea,,,k1")
    assert (name(), third.snapshot.renamed, counts(third)) == ("Acme Three", 1, (0, 0, 0, 1))
    memory.mutate("revert", target={"importId": third.import_id})
    assert name() == "Acme Two"
    memory.mutate("renameEntity", entity="k1", name="Our Acme")
    load(2024, "Acme Four,likes,tea,,,k1")
    assert name() == "Our Acme" and memory.timeline() == [("tea", 2021, None)] and not memory.verify()


def test_a_file_that_is_cut_off_has_bad_rows_or_is_interrupted_ends_nothing(memory, load, monkeypatch):
    load(2021, OSLO, CHESS, "Cy,likes,tea")
    memory.add("Kim", "likes", "x", subjectKey="1"), memory.add("Kim", "likes", "x", subjectKey="2")
    before = everything(memory)
    assert "would end 2 of the source's 3" in load(2022, OSLO, yes=False).error.message
    for bad in ("Cy,likes,tea,someday", "Kim,likes,tea"):  # the reader refuses one, and the server the other
        report = load(2022, ROME, CHESS, bad, yes=False)
        assert "1 of its claims" in report.error.message and report.refused[0].place.line == 4
    monkeypatch.setattr(batches, "BATCH_ROWS", 1)
    interrupted = load(2022, ROME, "Di,likes,jam", "Di,likes,gin", meanwhile=break_off)
    assert interrupted.error and everything(memory) == before
    load(2022, ROME, "Di,likes,gin", "Kim,likes,tea")
    memory.mutate("revert", target={"importId": interrupted.import_id})
    assert memory.timeline(when={"at": "2022"}) == [("Rome", 2022, None), ("gin", 2022, None)]
    assert not memory.claims(status=[Word("QUARANTINED")]) and not memory.verify()


def test_the_first_snapshot_takes_over_from_a_plain_import(memory, load):
    dated = "Cy,memberOf,Council,2010", "Di,paid,fee,2011"
    load(None, OSLO, CHESS, *dated, "Eve,memberOf,Council,2012", yes=False)
    before, (oslo,) = everything(memory), memory.claims(subject="Ada")
    report = load(2022, OSLO, *dated)
    assert counts(report) == (0, 2, 0, 3) and memory.claims(subject="Ada")[0]["id"] == oslo["id"]
    assert memory.timeline() == [
        ("Council", 2010, None),
        ("fee", 2011, None),
        ("Council", 2012, 2022),
        ("Oslo", 2022, None),
    ]
    memory.mutate("revert", target={"importId": report.import_id})
    assert everything(memory) == before and not memory.verify()


def test_what_was_ended_retracted_or_erased_by_hand_stays_so(memory, load):
    rows = OSLO, CHESS, "Cy,likes,zqxtea"
    load(2021, *rows), load(2023, *rows)
    ada, ben, cy = (memory.claims(subject=each)[0]["id"] for each in ("Ada", "Ben", "Cy"))
    memory.mutate("end", claim=ada, at="2022")
    memory.mutate("retract", claim=ben)
    memory.mutate("erase", target={"claim": cy})
    load(2020, OSLO, CHESS), load(2024, OSLO, CHESS)
    assert memory.timeline() == [("Oslo", 2020, 2022)] and "zqxtea" not in memory.stored() and not memory.verify()
    memory.mutate("erase", target={"source": "hr.csv"})
    assert memory.read("snapshots", "date") == [] and not memory.verify()


def test_a_correction_by_hand_survives_and_one_that_is_undone_heeds_the_snapshots_since(memory, load):
    load(2020, OSLO, CHESS), load(2021, OSLO), load(2023, OSLO, CHESS)
    oslo, _, back = (each["id"] for each in (*memory.claims(subject="Ada"), *memory.claims(subject="Ben")))
    memory.mutate("amend", claim=back, kind=Word("MISTAKEN"), to={"validFrom": "2022"})
    retraction = memory.mutate("retract", claim=oslo)
    load(2024, CHESS)
    memory.mutate("revert", target={"revision": retraction["revision"]})
    assert memory.timeline(subject="Ben") == [("Chess", 2020, 2021), ("Chess", 2022, None)]
    assert brief(memory.claim(oslo)) == ("Oslo", 2020, 2024) and not memory.verify()


def test_a_plain_import_ends_at_the_earliest_snapshot_and_stays_ended_while_any_stands(memory, load):
    load(None, "Eve,memberOf,Council,2012", yes=False)
    late, early = load(2024, OSLO), load(2022, OSLO)
    assert memory.timeline(subject="Eve") == [("Council", 2012, 2022)]
    with refused("CONFLICT", early.import_id):
        memory.mutate("revert", target={"importId": late.import_id})
    for each in (early, late):
        memory.mutate("revert", target={"importId": each.import_id})
    assert memory.timeline() == [("Council", 2012, None)]


def test_a_partly_applied_snapshot_is_overtaken_or_corrected_and_is_reverted_only_whole(memory, load, monkeypatch):
    rows = [f"P{n},likes,tea" for n in range(6)]
    load(2020, *rows)
    monkeypatch.setattr(import_snapshot, "STATEMENTS_AT_ONCE", 1)
    load(2021, meanwhile=break_off, after=1)
    corrected = load(2021, *rows)
    assert memory.timeline() == [("tea", 2020, None)] * 6
    with refused("CONFLICT", corrected.import_id):
        memory.mutate("revert", target={"revision": corrected.revision})
    load(2023, meanwhile=lambda: load(2022, meanwhile=break_off, after=1), after=2)
    assert memory.timeline() == [("tea", 2020, 2022)] * 6 and not memory.verify()


def test_names_in_several_calls_belong_to_a_snapshot_that_can_be_reverted_once_corrected(memory, load, monkeypatch):
    load(2020, "A,likes,tea,,,k1", "B,likes,tea,,,k2")
    monkeypatch.setattr(limits, "BATCH_SIZE", 1)
    wrong = load(2021, "Ax,likes,tea,,,k1", "Bx,likes,tea,,,k2")
    assert wrong.snapshot.renamed == 2 and memory.read("snapshots", "importId")[0]["importId"] == wrong.import_id
    assert load(2021, "Ay,likes,tea,,,k1", dry_run=True).snapshot.renamed == 1
    load(2021, "Ay,likes,tea,,,k1")
    memory.mutate("revert", target={"importId": wrong.import_id})
    assert memory.read("entity", "name", name="k1")["name"] == "Ay"


def test_each_doubt_is_asked_about_and_types_raise_none(memory, load):
    assert "has no claims" in load(2020, yes=False).error.message
    typed = {"default": ["subject_type=Person", "object_type=Thing"], "yes": False}
    load(2021, OSLO, CHESS, **typed)
    assert counts(load(2021, OSLO, CHESS, **typed)) == (0, 0, 0, 2)
    before = everything(memory)
    stopped = load(2022, "Cy,likes,tea,someday", yes=False, confirm=lambda doubt: "cut off" in doubt)
    assert "The first is on line 2" in stopped.error.message
    assert "is untrusted" in load(2022, OSLO, untrusted=True, yes=False).error.message
    assert everything(memory) == before
    load(2022, OSLO, yes=False, confirm=lambda _: True)
    assert memory.timeline(subject="Ben", predicate="memberOf") == [("Chess", 2021, 2022)]


def test_snapshots_go_on_from_a_backup(memory, load):
    load(2020, OSLO, CHESS)
    data = saved(memory)
    memory.mutate("dropSpace", "name")
    restored(memory, data)
    assert counts(load(2021, OSLO)) == (0, 1, 0, 1) and memory.timeline(subject="Ben") == [("Chess", 2020, 2021)]


def test_later_snapshots_do_not_bring_back_an_overlap_that_was_settled(memory, load):
    load(2020, f"{OSLO},2010", CHESS)
    denial = memory.add("Ada", "livesIn", "Oslo", 2010, 2015, negated=True, source="registry")
    conflict = memory.queue()[0]["id"]
    memory.mutate("resolveConflict", conflict=conflict, action=Word("TRIM"), keep=denial, dryRun=False)
    load(2021, f"{OSLO},2010", CHESS)
    assert memory.timeline(subject="Ada") == [("Oslo", 2015, None)]
    load(2022, CHESS)
    assert memory.timeline(subject="Ada") == [("Oslo", 2015, 2022)] and memory.verify() == []


def test_two_files_of_one_name_cannot_both_be_the_snapshot_of_a_date(tmp_path):
    (path := tmp_path / "hr.csv").write_text(f"{COLUMNS}\n{OSLO}\n")
    importer = Importer(Options(snapshot="2020"))
    with pytest.raises(DoxaError, match="one at a time"):
        importer.check_options_apply([importer.open(path), importer.open(path, "HR.csv")])


POOL = [OSLO, ROME, CHESS, "Ada,goesToGym,Fjord", "Ben,bornIn,Oslo", "Ben,bornIn,Rome", "Ben,paid,fee"]
POOL += (f"Ben,memberOf,Chess,{dates}" for dates in ("2019", "2019,2030", "2019,2021", "2024", ",2022"))


@pytest.mark.parametrize("seed", range(3))
def test_snapshots_in_any_order_and_in_any_number_of_commits_give_the_same_claims(database, load, monkeypatch, seed):
    chance, one, other = random.Random(seed), Memory(database), Memory(database)
    files = [(year, source, chance.sample(POOL, 5)) for year, source in zip(range(2020, 2025), "aaaab", strict=True)]
    for year, source, rows in files:
        load(year, *rows, source=source, into=one)
    monkeypatch.setattr(batches, "BATCH_ROWS", 2 + seed)
    monkeypatch.setattr(import_snapshot, "STATEMENTS_AT_ONCE", 1 + 10 * seed)
    files.append(("2021-07", "a", chance.sample(POOL, 5)))
    shuffled = chance.sample(files, len(files))
    reports = {year: load(year, *rows, source=source, into=other) for year, source, rows in shuffled}
    other.mutate("revert", target={"importId": reports["2021-07"].import_id})
    assert everything(one) == everything(other) and not one.verify() and not other.verify()
