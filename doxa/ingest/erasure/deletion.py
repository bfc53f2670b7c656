"""Erases statements and observations from every revision, with all that was derived from them.

They are first withdrawn, so that the usual plan heals the timelines. Then they are deleted.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from doxa.core import limits
from doxa.core.ids import Kind
from doxa.core.planner.plan import Plan
from doxa.core.text import fold, fold_predicate
from doxa.ingest.commit.admission import loan_hash
from doxa.ingest.commit.job import Outcome
from doxa.ingest.commit.records import StoredStatement
from doxa.ingest.commit.write import Write
from doxa.ingest.erasure.logs import LogErasure, scrub_logs
from doxa.ingest.erasure.purge import Purge
from doxa.ingest.erasure.sentences import Sentence, SentenceErasure
from doxa.language.phrase_search import PhraseSearch
from doxa.queries.entities.lookup import Member, families, name_matches
from doxa.queries.log.commits import CommitView
from doxa.store.rows import Row, rows_as

_SHORTEST_NAME, _SHORTEST_VALUE, _SHORTEST_TEXT = 3, 4, 16
"""A shorter one, such as "A", 1 or "Thank you", would be found in texts that have nothing to do with it."""


def _is_distinctive(phrase: str) -> bool:
    """In other scripts a name can be a character shorter."""
    return len(phrase) >= (_SHORTEST_NAME if phrase.isascii() else _SHORTEST_NAME - 1)


class _Claim(NamedTuple):
    """One that an erased statement has been evidence for."""

    id: str
    handle: str
    survives: bool


class Erasure:
    def __init__(self, write: Write, keep_observations: bool = False) -> None:
        """An observation goes too if all that was found in it goes and it backs no edge. One that stays loses the
        sentences that tell of what is erased. With `keep_observations`, neither happens.
        """
        self._write, self._keep_observations, self.purge = write, keep_observations, Purge(write)
        self._statements: dict[str, StoredStatement] = {}
        self._borrowers: set[str] = set()
        """The statements that go only because a name in them came from what is erased. Their own texts stay."""
        self._observations: dict[str, str] = {}
        self._sources: set[str] = set()
        self._claims: list[_Claim] = []
        self.entity: str | None = None
        self.source: str | None = None
        self.names: list[str] = []
        """Of the entity or source that is the target."""
        self.phrases: list[str] = []
        """The names, values and short texts that nothing else in the space stands behind."""
        self.shared: list[str] = []
        """The observations that stay and may still tell of something erased that was found in them."""
        self.sentences: list[Sentence] = []
        self.redacted: list[str] = []
        """What stays, but has had words taken out."""
        self.clean: Callable[[str], str] | None = None
        """What to do to the logs, in place of taking those words out."""

    def add(self, statements: Iterable[StoredStatement], observations: Collection[str] = ()) -> None:
        loader = self._write.loader
        found = [*statements, *(loader.find_statements("observation", observations) if observations else ())]
        self._add_statements(found)
        total = len(self._statements) + len(observations)
        limits.at_most("What one erasure reaches", total, limits.COMMIT_STATEMENTS, "Erase it in parts.")
        cited = Counter(each.statement.observation for each in self._statements.values() if each.statement.observation)
        for row in self.purge.run("observations_to_erase", ids=[*{*cited, *observations}]):
            id = row["id"]
            still_used = row["hasEdges"] or row["statements"] > cited[id]
            if id in observations or not (self._keep_observations or still_used):
                self._observations[id] = row["handle"]
                self._sources.add(row["source"])
                if len(row["text"]) >= _SHORTEST_TEXT:
                    self.phrases.append(row["text"])
            else:
                self.shared.append(id)
                self._write.delta.handles[id] = row["handle"]
                self._write.delta.change_node(id, {"extracted": False})  # so that no run extracts it again
        self._add_claims_and_borrowers()

    def _add_statements(self, found: list[StoredStatement]) -> None:
        """With their copies, and the endings that they would leave behind."""
        loader = self._write.loader
        found += loader.find_statements("ids_and_originals", [each.statement.id for each in found]) if found else ()
        self._statements |= {each.statement.id: each for each in found}
        endings = [row["id"] for row in self.purge.run("left_endings", erased=dict.fromkeys(self._statements, True))]
        self._statements |= {each.statement.id: each for each in loader.find_statements("ids", endings)}

    def _add_claims_and_borrowers(self) -> None:
        """A claim that dies with a borrower may have lent the name on."""
        while True:
            self._claims = rows_as(_Claim, self.purge.run("claims_ever", erased=dict.fromkeys(self._statements, True)))
            rows = self.purge.run("borrowers", hashes=list(map(loan_hash, [*self._observations, *self.dead_claims()])))
            if not (ids := [row["id"] for row in rows if row["id"] not in self._statements]):
                return
            kept_until_now = set(self._statements)
            self._add_statements(self._write.loader.find_statements("ids", ids))
            self._borrowers |= self._statements.keys() - kept_until_now

    def dead_claims(self) -> list[str]:
        return [claim.id for claim in self._claims if not claim.survives]

    def stage(self) -> Outcome:
        """Withdraws all that was added, and leaves its deletion for when the plan has been stored."""
        write = self._write
        write.changes.unlisted = True
        said = (each.statement for each in self._statements.values())
        targets = {write.entities.names[each.object] if each.object else str(each.value) for each in said}
        if phrases := [each.lower() for each in (*targets, *self.names) if each]:
            self.purge.run("stop_reading", phrases=phrases)
        for stored in self._statements.values():
            write.withdraw(stored)
        write.changes.withdrawn += self._observations
        return Outcome(erase=self._delete)

    def _delete(self, commit: CommitView, plan: Plan) -> CommitView:
        write, purge = self._write, self.purge
        purge.run("lock_recall_log")
        (about,) = purge.run("ever_about", ids=list(self._statements))
        dead = {claim.id: claim.handle for claim in self._claims if not claim.survives}
        purge.nodes({id: write.delta.handles[id] for id in self._statements} | self._observations)
        entities = self._entities({*about["entities"], *filter(None, [self.entity])})
        touched = {claim.id for claim in self._claims}
        for row in purge.run("traces_of_entities", ids=list(entities)):
            touched.update(row["claims"])
            root, _ = entities[row["id"]]
            (self.names if root == self.entity else self.phrases).extend(row["names"])
        dead |= purge.pasts(touched, entities)
        purge.nodes(dead | {id: member.handle for id, (_, member) in entities.items()} | self._unused_sources())
        self._drop_terms()
        values = (
            str(each.statement.value)
            for each in self._statements.values()
            if each.claim in dead and not each.statement.object
        )
        self.phrases += (value for value in values if len(value) >= _SHORTEST_VALUE and value not in ("True", "False"))
        self.phrases = [each for each in self.phrases if _is_distinctive(each)]
        if not self._keep_observations:
            self._erase_sentences()
        clean = self.clean or PhraseSearch([*self.names, *self.phrases]).removed
        cleaning = LogErasure(clean, self.clean or PhraseSearch(self.names).removed)
        logged = scrub_logs(write, purge, cleaning, about["imports"], self.redacted) + purge.counts()[Kind.RECALL]

        write.delta.update_node("space", {"erasedIn": write.revision})
        write.changes.withdrawn = [id for id in write.changes.withdrawn if id not in purge.ids]
        write.changes.erased = sorted(id for id in purge.ids if not id.startswith(Kind.RECALL))
        plan.causes = {id: cause for id, cause in plan.causes.items() if id not in dead}
        counts = {kind: count for kind, count in purge.counts().items() if kind != Kind.RECALL} | {"log": logged}
        counts |= {"sentence": len(self.sentences)} if self.sentences else {}
        return commit._replace(
            reason=commit.reason and clean(commit.reason),
            agent=cleaning.agent(commit.agent),
            changed_count=len(plan.causes),
            erased=counts,
        )

    def _erase_sentences(self) -> None:
        statements = [each.statement for id, each in self._statements.items() if id not in self._borrowers]
        erasure = SentenceErasure(self._write, self.purge, self.names if self.entity else (), statements)
        erasure.run()
        self.sentences = erasure.sentences
        self.redacted += dict.fromkeys(each.id for each in self.sentences)
        self.shared = [id for id in self.shared if id not in erasure.cleared]

    def _entities(self, candidates: set[str]) -> dict[str, tuple[str, Member]]:
        """The target, and those that only erased statements mentioned, each with the one that it is merged into."""
        before = self._write.before
        found = families(before, {each.entity.id for each in name_matches(before, candidates)})
        members = [member.id for family in found.values() for member in family]
        idle = set(self.purge.run("unmentioned", entities=members, sources=[])[0]["entities"])
        return {
            member.id: (root, member)
            for root, family in found.items()
            if root == self.entity or all(member.id in idle for member in family)
            for member in family
        }

    def _unused_sources(self) -> dict[str, str]:
        ids = {*self._sources, *(each.statement.source for each in self._statements.values()), self.source} - {None}
        unused = self.purge.run("unmentioned", entities=[], sources=list(ids))[0]["sources"]
        return {each["id"]: each["handle"] for each in unused if each["id"] == self.source or not each["rated"]}

    def _drop_terms(self) -> None:
        """Deletes the predicates and contexts that only erased statements used."""
        if not (statements := [each.statement for each in self._statements.values()]):
            return
        predicates = {fold_predicate(each.predicate): each.predicate for each in statements}
        contexts = {fold(each.context): each.context for each in statements if each.context}
        (found,) = self.purge.run("terms_in_use", predicates=list(predicates), contexts=list(contexts))
        self._drop_unused(found["predicateNodes"], set(map(fold_predicate, found["predicates"])), predicates)
        self._drop_unused(found["contextNodes"], set(map(fold, found["contexts"])), contexts)

    def _drop_unused(self, nodes: list[Row], in_use: set[str], spellings: dict[str, str]) -> None:
        unused = [node for node in nodes if node["key"] not in in_use]
        self.purge.bare_nodes([node["handle"] for node in unused])
        written = (spellings[node["key"]] for node in unused)
        self.phrases += (each for each in written if not self._write.ontology.predicate(each))
