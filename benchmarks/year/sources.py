"""A year of statements from sources that differ in how often they are right. All of it is seeded fiction.

Early in the year the owner canonizes some claims. From then on a simulated reviewer decides the top of the review queue
every four weeks, knowing the truth but sometimes slipping. Questions are put each quarter, and get no feedback.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from benchmarks.still_true import agrees, answer_alone
from benchmarks.year.burden import burden
from benchmarks.year.scores import Scores, Story
from benchmarks.year.simulation import Life
from benchmarks.year.sources_world import DROPPED, DROPPED_IN_WEEK, START, WEEKS, Fact, World, week_time

Claim = dict[str, Any]
CLAIM = "{ id subject { name } predicate object { name } validFrom validUntil status }"
RECORD = """mutation($s: String!, $c: [ClaimInput!], $o: [ObservationInput!]) {
  record(space: $s, claims: $c, observations: $o) { revision } }"""
WITHDRAW = "mutation($s: String!, $source: String) { withdraw(space: $s, target: {source: $source}) { revision } }"
CANONIZE = "mutation($s: String!, $id: ID!) { canonize(space: $s, claim: $id) { revision } }"
HOLDING = f"query($s: String!) {{ space(name: $s) {{ claims(first: 1000) {{ nodes {CLAIM} }} }} }}"
AS_OF = f"""query($s: String!, $r: Int, $a: ID!, $b: ID!) {{ space(name: $s, revision: $r) {{
  a: claim(id: $a) {CLAIM} b: claim(id: $b) {CLAIM} }} }}"""
TOP = f"""query($s: String!) {{ space(name: $s) {{
  reviewQueue(first: 1) {{ items {{ id kind summary claims {CLAIM} }} }} }} }}"""
ACCEPT = f"""mutation($s: String!, $id: ID!, $dry: Boolean!) {{
  accept(space: $s, item: $id, dryRun: $dry) {{ claims {CLAIM} }} }}"""
REJECT = "mutation($s: String!, $id: ID!) { reject(space: $s, item: $id) { revision } }"
RUNS = "query($s: String!) { space(name: $s) { runs(first: 1000) { revision finishedAt items { step fate about } } } }"
ASK = """query($s: String!, $q: String!, $when: When) { space(name: $s) {
  recall(query: $q, when: $when, trace: false, read: false) { degradedReason
    answer { verdict text confidence quotation { text } } } } }"""
QUESTIONS = {"livesIn": "Where does {} live?", "worksAt": "Where does {} work?"}
SEEDS = (1, 2, 3, 4)
CANONIZED_IN_WEEK, CANONIZED = 3, 20
WEEKS_BETWEEN_VISITS, DECIDED_IN_A_VISIT, SLIPS = 4, 8, 0.1
WEEKS_BETWEEN_QUESTIONS, ASKED_OF_NOW, ASKED_OF_THE_PAST = 13, 25, 15


def disagreements() -> Iterator[Story]:
    for seed in SEEDS:
        yield Story("sources", f"sources-{seed}", partial(play, seed), has_reviewer=True)


def play(seed: int, life: Life) -> Scores:
    year = Year(World(seed), life)
    for week in range(WEEKS + 1):
        life.wait_until(week_time(week))
        if week and week % WEEKS_BETWEEN_QUESTIONS == 0:
            year.ask_questions(week)
        if week and week % WEEKS_BETWEEN_VISITS == 0:
            year.score_statuses(week)
            year.review(week)
        if week < WEEKS:
            year.write(week)
    year.score_runs()
    return dict(year.scores) | burden(life, year.statements, year.decided)


def fact_of(claim: Claim) -> Fact:
    return Fact(claim["subject"]["name"], claim["predicate"])


def value_of(claim: Claim) -> str:
    return claim["object"]["name"]


def period_of(claim: Claim, now: datetime) -> tuple[datetime, datetime]:
    """As far as it has passed."""
    start, end = (datetime.fromisoformat(claim[each] or now.isoformat()) for each in ("validFrom", "validUntil"))
    return start, min(end, now)


class Year:
    def __init__(self, world: World, life: Life) -> None:
        self._world, self._life = world, life
        self.scores: Scores = defaultdict(list)
        self.statements = self.decided = 0
        self._by_owner, self._canonical, self._wrong = set[str](), dict[str, Claim](), set[str]()

    def write(self, week: int) -> None:
        """What a source says under a tag comes in one observation. The rest comes as bare claims."""
        life, now, reports = self._life, week_time(week).isoformat(), self._world.reports(week)
        notes: dict[tuple[str, str | None], list[Claim]] = defaultdict(list)
        for each in reports:
            notes[each.source, each.tag].append(each.claim)
        observations = [
            {"text": f"{source}, {now[:10]}", "source": source, "tags": [tag], "observedAt": now, "claims": claims}
            for (source, tag), claims in notes.items()
            if tag
        ]
        life.ask(RECORD, c=[each.claim | {"source": each.source} for each in reports if not each.tag], o=observations)
        self.statements += len(reports)
        if week == DROPPED_IN_WEEK:
            life.ask(WITHDRAW, source=DROPPED)
        if week == CANONIZED_IN_WEEK:
            supported = [each for each in life.ask(HOLDING)["claims"]["nodes"] if each["status"] == "SUPPORTED"]
            for claim in sorted(supported, key=fact_of)[:CANONIZED]:
                life.ask(CANONIZE, id=claim["id"])
                self._by_owner.add(claim["id"])

    def review(self, week: int) -> None:
        life, chance = self._life, self._world.chance("slips", week)
        for _ in range(DECIDED_IN_A_VISIT):
            if not (items := life.ask(TOP)["reviewQueue"]["items"]):
                return
            (item,), slips = items, chance.random() < SLIPS
            self.decided += 1
            try:
                if self._deserves_accepting(item, week_time(week)) != slips:
                    life.ask(ACCEPT, id=item["id"], dry=False)
                    continue
            except RuntimeError as error:
                if error.args[0][0]["extensions"]["code"] not in ("CONFLICT", "RULES_NOT_MET", "BAD_INPUT"):
                    raise
            life.ask(REJECT, id=item["id"])

    def _deserves_accepting(self, item: dict[str, Any], now: datetime) -> bool:
        """Nothing else that may be proposed, such as a merge, is true of this world."""
        claims, verb = item["claims"], item["summary"].split()[0]
        if item["kind"] == "QUARANTINE":
            return self._was_true(claims[0], now)
        if item["kind"] == "CONFLICT" or verb == "Both":
            after = self._life.ask(ACCEPT, id=item["id"], dry=True)["claims"]
            return self._rightly_settled(claims, after, now)
        if verb in ("Canonize", "Decanonize"):
            true = self._is_true(claims[0], period_of(claims[0], now)[1] - timedelta(seconds=1))
            self.scores[f"rightly asked to {verb.lower()} %"].append(100 * (true == (verb == "Canonize")))
            return true == (verb == "Canonize")
        return False

    def _is_true(self, claim: Claim, at: datetime) -> bool:
        return value_of(claim) in self._world.truth(fact_of(claim), at)

    def _was_true(self, claim: Claim, now: datetime) -> bool:
        return self._is_true(claim, period_of(claim, now)[0])

    def _rightly_settled(self, before: list[Claim], after: list[Claim], now: datetime) -> bool:
        """In the middle of the overlap, just what was true still holds. Nothing that once was true is retracted."""
        starts, ends = zip(*(period_of(each, now) for each in before), strict=True)
        middle = max(starts) + (min(ends) - max(starts)) / 2
        # Claims are told apart by their objects, since one that is moved may join another and take its id.
        standing = {value_of(each): period_of(each, now) for each in after if each["status"] != "DEPRECATED"}
        held = {value for value, (start, end) in standing.items() if start <= middle < end}
        lost = [each for each in before if value_of(each) not in standing and self._was_true(each, now)]
        return not lost and held == {value_of(each) for each in before if self._is_true(each, middle)}

    def score_statuses(self, week: int) -> None:
        """A canonical claim that has turned wrong is caught if, at the next visit, it has ended or lost its status."""
        now, holding = week_time(week), self._life.ask(HOLDING)["claims"]["nodes"]
        canonical = {each["id"] for each in holding if each["status"] == "CANONICAL"}
        for claim in holding:
            if claim["status"] in ("CANONICAL", "SUPPORTED"):
                right = 100 * self._is_true(claim, now)
                self.scores[f"{claim['status'].lower()} right %"].append(right)
                if claim["id"] in canonical - self._by_owner:
                    self.scores["newly canonical right %"].append(right)
        self.scores["drift caught %"] += (100 * (id not in canonical) for id in self._wrong)
        self._canonical |= {each["id"]: each for each in holding if each["id"] in canonical}
        self._wrong = {id for id, each in self._canonical.items() if not self._is_true(each, now)}
        self._canonical = {id: self._canonical[id] for id in canonical - self._wrong}

    def score_runs(self) -> None:
        """Of the disputes that runs have settled with no reviewer."""
        for run in self._life.ask(RUNS)["runs"]:
            for item in run["items"]:
                if (item["step"], item["fate"]) == ("SYNTHESIZE", "APPLIED"):
                    a, b = item["about"]
                    before, after = ([*self._life.ask(AS_OF, r=run["revision"] - n, a=a, b=b).values()] for n in (1, 0))
                    right = self._rightly_settled(before, after, datetime.fromisoformat(run["finishedAt"]))
                    self.scores["rightly settled %"].append(100 * right)

    def ask_questions(self, week: int) -> None:
        world, now, chance = self._world, week_time(week), self._world.chance("questions", week)
        self._life.catch_up()
        asked: list[tuple[Fact, datetime | None]] = [(each, None) for each in chance.sample(world.facts, ASKED_OF_NOW)]
        asked += (
            (each, START + (now - START) * chance.random()) for each in chance.sample(world.facts, ASKED_OF_THE_PAST)
        )
        for fact, at in asked:
            question = QUESTIONS[fact.predicate].format(fact.person)
            found = self._life.ask(ASK, q=question, when=at and {"at": at.isoformat()})["recall"]
            if found["degradedReason"]:
                raise RuntimeError(found["degradedReason"])
            answer = answer_alone(found["answer"])
            right = answer is not None and any(agrees(answer, each) for each in world.truth(fact, at or now))
            wrong, held = answer is not None and not right, found["answer"]["verdict"] == "HELD"
            outcomes = {
                "right %": right,
                "wrong %": wrong,
                "held right %": held and right,
                "held wrong %": held and wrong,
            }
            for measure, value in outcomes.items():
                self.scores[measure].append(100 * value)
