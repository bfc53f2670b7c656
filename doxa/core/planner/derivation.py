"""Derives the periods of the claims in a workspace, and notes what it had to assume.

The rules themselves are in `reach` and `timeline`. This module applies them to part of a space.
That works because a new statement can only shorten older ones, so a stored reach stays an upper
bound until whatever set it goes away. Only such statements, and new ones, need all that lies
between their start and their end.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial

from doxa.core.planner.workspace import Held, Workspace
from doxa.core.time import BEGINNING, FOREVER, Instant, Period
from doxa.core.timeline import periods
from doxa.core.timeline.open_statements import Challengers, Seated, outside_end, stated_ends
from doxa.core.timeline.periods import Stretch
from doxa.core.timeline.rivalry import Contest, Line, Standing, Triple
from doxa.core.timeline.statements import Mark


class Derivation:
    def __init__(self, space: Workspace) -> None:
        self._space = space
        self.stretches: list[Stretch] = []
        self.former: dict[str, str] = dict(space.returning)
        """The claim that each statement in sight belonged to."""
        self.gone: list[tuple[Triple, Mark]] = []
        self.cascaded: dict[Triple, Triple] = {}
        """Triples for which the ends of a dependency changed, with that dependency."""
        self.partial_rivals: dict[Contest, list[tuple[object, Held]]] = defaultdict(list)

        self._losing = set(space.withdrawn.values())
        self._marks: dict[Triple, list[Mark]] = defaultdict(list)
        self._held: dict[Triple, list[Held]] = defaultdict(list)
        self._added: dict[Triple, list[Mark]] = defaultdict(list)
        self._seated: dict[Contest, list[Seated]] = defaultdict(list)
        self._arriving: dict[Contest, list[Seated]] = defaultdict(list)
        self._challengers: dict[Contest, Challengers] = {}
        self._ends: dict[Line, list[tuple[Triple, Instant]]] = defaultdict(list)
        self._new_ends: dict[Line, list[tuple[Triple, Instant]]] = defaultdict(list)
        self._changed_dependency: dict[Line, Triple] = {}
        self._lifted: dict[Triple | Contest | Line, set[Instant]] = defaultdict(set)
        """The instants at which something that may have ended open statements has gone."""

        self._gather()
        for triple in sorted({*self._marks, *self._held}, key=lambda each: space.rivalry[each].property.depth):
            self._derive(triple, space.rivalry[triple])

    def _gather(self) -> None:
        space = self._space
        for id in {*self._losing, *space.returning.values()}:
            space.need_claim(id)
        for claim in space.claims.values():
            self._gather_claim(claim)
        for triple, mark, _ in space.added:
            self._marks[triple].append(mark)
            self._added[triple].append(mark)
            self._touch(triple, mark)
            for contest, seat in space.rivalry[triple].seats.items():
                self._arriving[contest].append((seat, mark))
        for triple, mark in self.gone:
            self._touch(triple, mark)
            if mark.end is not None:
                self._lifted[triple].add(mark.end)
            for contest in space.rivalry[triple].seats:
                self._lifted[contest].add(mark.start)
        for triple, marks in self._marks.items():
            for contest, seat in space.rivalry[triple].seats.items():
                self._seated[contest] += ((seat, mark) for mark in marks)

    def _gather_claim(self, claim: Held) -> None:
        space, own = self._space, claim.version.triple
        self._held[own].append(claim)
        if claim.id in space.statements:
            entries = [(entry.triple, entry.mark) for entry in space.statements[claim.id]]
        else:
            entries = [(own, mark) for mark in claim.digest.marks]
        for triple, mark in entries:
            if mark.id in space.withdrawn:
                self.gone.append((triple, mark))
            else:
                self._marks[triple].append(mark)
                self.former[mark.id] = claim.id
        if space.partial(claim):
            if claim.id in self._losing:
                space.need_statements(claim.id)
            for contest, seat in space.rivalry[own].seats.items():
                self.partial_rivals[contest].append((seat, claim))

    def _touch(self, triple: Triple, mark: Mark) -> None:
        """Ask for the claims that a statement affects by coming or going."""
        standing = self._space.rivalry[triple]
        if not standing.property.append_only:
            self._space.need({standing.home}, mark.start, mark.start if mark.end is None else mark.end)
        if not mark.ending:
            self._space.need(standing.rivals, mark.start, mark.start)

    def _derive(self, triple: Triple, standing: Standing) -> None:
        property, marks = standing.property, self._marks[triple]
        if property.append_only or property.timeless:
            marks = [mark._replace(reach=FOREVER if mark.end is None else mark.end) for mark in marks]
            stretches = (periods.apart if property.append_only else periods.merge)(triple, marks)
        else:
            stretches = self._open_timeline(triple, standing, marks)
        self.stretches += stretches
        if standing.dependents:
            self._pass_on_ends(triple, standing, stretches)

    def _open_timeline(self, triple: Triple, standing: Standing, marks: list[Mark]) -> list[Stretch]:
        contests = [(self._contest(contest), seat) for contest, seat in standing.seats.items()]
        dependency_ends = sorted(self._dependency_ends(triple, self._ends))
        outside = partial(outside_end, property=standing.property, contests=contests, dependency_ends=dependency_ends)
        stated = stated_ends(marks)
        lifted = [self._lifted[key] for key in (triple, *standing.seats, *standing.dependencies) if key in self._lifted]
        partials = [claim for claim in self._held[triple] if self._space.partial(claim)]

        reached = []
        for mark in marks:
            if mark.end is not None:
                reach = mark.end
            else:
                reach = min(outside(mark), stated.get(mark.start, FOREVER))
                if mark.reach is None or any(mark.reach in instants for instants in lifted):
                    self._confirm_reach(standing, mark, reach, partials)
                else:
                    reach = min(reach, mark.reach)
            reached.append(mark if reach == mark.reach else mark._replace(reach=reach))

        unbroken = [period for claim in partials if (period := self._untouched_past(claim, standing))]
        stretches = periods.merge(triple, reached, unbroken)
        for claim in partials:
            self._confirm_digest(claim, stretches, marks, outside, lifted)
        for stretch in stretches:
            self._confirm_endings(stretch, standing)
        return stretches

    def _contest(self, contest: Contest) -> Challengers:
        if contest not in self._challengers:
            self._challengers[contest] = Challengers(self._seated[contest])
        return self._challengers[contest]

    def _dependency_ends(self, triple: Triple, ends: dict[Line, list[tuple[Triple, Instant]]]) -> list[Instant]:
        found = []
        for line in self._space.rivalry[triple].dependencies:
            found += [end for other, end in ends.get(line, ()) if other.context in (triple.context, None)]
            if line in self._new_ends:
                self.cascaded.setdefault(triple, self._changed_dependency[line])
        return found

    def _pass_on_ends(self, triple: Triple, standing: Standing, stretches: list[Stretch]) -> None:
        before = {claim.version.period.end for claim in self._held[triple]} - {FOREVER}
        after = {stretch.end for stretch in stretches} - {FOREVER}
        for end in before ^ after:
            self._space.need(standing.dependents, end, end)
        for line in standing.filed:
            self._ends[line] += ((triple, end) for end in after)
            if before != after:
                self._new_ends[line] += ((triple, end) for end in after - before)
                self._lifted[line] |= before - after
                self._changed_dependency[line] = triple

    def _confirm_reach(self, standing: Standing, mark: Mark, reach: Instant, partials: list[Held]) -> None:
        """A reach worked out afresh holds only if nothing out of sight could end the statement sooner."""
        space = self._space
        space.need({standing.home, *standing.rivals, *standing.dependencies}, mark.start, reach)
        for claim in partials:
            if claim.digest.omitted.last_end > mark.start and claim.version.period.start < reach:
                space.need_statements(claim.id)
        for contest, own_seat in standing.seats.items():
            for seat, claim in self.partial_rivals.get(contest, ()):
                omitted = claim.digest.omitted
                if seat != own_seat and omitted.last_start > mark.start and omitted.first_start < reach:
                    space.need_statements(claim.id)

    def _untouched_past(self, claim: Held, standing: Standing) -> Period | None:
        """A claim stays unbroken up to its last statement's start, if this write ends nothing before then."""
        triple, past = claim.version.triple, Period(claim.version.period.start, claim.digest.last_start)
        cuts = [mark.end for mark in self._added.get(triple, ()) if mark.end is not None]
        cuts += self._dependency_ends(triple, self._new_ends)
        for contest, own_seat in standing.seats.items():
            cuts += (mark.start for seat, mark in self._arriving.get(contest, ()) if seat != own_seat)
        breakable = any(mark.end is None for mark in claim.digest.marks)
        if past.start >= past.end or (breakable and any(past.start < cut < past.end for cut in cuts)):
            return None
        return past

    def _confirm_digest(
        self,
        claim: Held,
        stretches: list[Stretch],
        marks: list[Mark],
        outside: Callable[[Mark], Instant],
        lifted: Iterable[set[Instant]],
    ) -> None:
        """A digest will do if its marks stay together and no omitted statement could outlast them."""
        ids = {mark.id for mark in claim.digest.marks}
        homes = [each for each in stretches if any(mark.id in ids for mark in each.marks)]
        if len(homes) != 1:
            self._space.need_statements(claim.id)
            return
        start, end = claim.version.period
        freed = any(start < instant <= end for instants in lifted for instant in instants)
        for stand_in, earliest in claim.digest.stand_ins():
            stated = (m.end for m in marks if m.end is not None and m.end > stand_in.start and m.since <= earliest)
            if min(FOREVER if freed else end, outside(stand_in), *stated) > homes[0].end:
                self._space.need_statements(claim.id)

    def _confirm_endings(self, stretch: Stretch, standing: Standing) -> None:
        """An ending belongs to the latest claim that starts before it, which might not have been read."""
        for mark in stretch.marks:
            if mark.ending:
                former = self._space.claims.get(self.former.get(mark.id, ""))
                if former and mark.id not in self._space.returning and self._no_earlier(stretch, former):
                    continue
                self._space.need(
                    {standing.home}, BEGINNING if stretch.lone else min(stretch.end, mark.start), mark.start
                )

    @staticmethod
    def _no_earlier(stretch: Stretch, former: Held) -> bool:
        start, end = former.version.period
        return start == end or (not stretch.lone and stretch.start >= start)
