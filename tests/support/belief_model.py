"""The figures of docs/guides/belief.md, worked out for a whole space at once and as plainly as possible.

It imports nothing from Doxa. An edge is (by, claim, rebuts, weight).
"""

WEIGHTS = {"OBSERVED": 1.5, "REPORTED": 1, "INFERRED": 0.6, "HYPOTHESIZED": 0.3}


def move(base, energy):
    def h(x):
        return max(x, 0) ** 2 / (1 + max(x, 0) ** 2)

    return base + (1 - base) * h(energy) - base * h(-energy)


def base_score(statements, trust):
    """Each statement is (source, type)."""
    odds = sum(
        max(WEIGHTS[kind] for own, kind in statements if own == source) * trust(source) / (1 - trust(source))
        for source in {source for source, _ in statements}
    )
    return odds / (1 + odds)


def reachable(arrows):
    reach = set(arrows)
    while more := {(a, d) for a, b in reach for c, d in arrows if b == c} - reach:
        reach |= more
    return reach


def strengths(bases, edges, rivals, fixed=None):
    """Each claim's (strength, tension, support, rebuttal). `fixed` has the force of each source's observations."""
    arrows = {((by, "strength"), (claim, "merit")) for by, claim, _, _ in edges if by in bases}
    arrows |= {((other, "merit"), (claim, "strength")) for claim in bases for other in (claim, *rivals[claim])}
    cycle = reachable(arrows)
    ring = reachable({(by, claim) for by, claim, rebuts, _ in edges if not rebuts})
    merit, bare = dict(bases), dict(bases)  # with and without the support that comes round a cycle

    def strength(claim, in_cycle):
        def seen(other):
            return bare[other] if in_cycle and ((claim, "strength"), (other, "merit")) in cycle else merit[other]

        return move(seen(claim), -sum(map(seen, rivals[claim])))

    def side(claim, wanted, with_cyclic_support):
        total = 0
        for by, target, rebuts, weight in edges:
            if (target, rebuts) == (claim, wanted):
                cyclic = ((claim, "merit"), (by, "strength")) in cycle
                if by not in bases:
                    total += weight * fixed[by]
                elif rebuts or not cyclic or (with_cyclic_support and (claim, by) not in ring):
                    total += weight * strength(by, cyclic)
        return total

    for _ in range(5000):
        goals = [
            (values, claim, move(bases[claim], side(claim, False, full) - side(claim, True, full)))
            for values, full in ((merit, True), (bare, False))
            for claim in bases
        ]
        if all(abs(goal - values[claim]) < 1e-10 for values, claim, goal in goals):
            break
        for values, claim, goal in goals:
            values[claim] += (goal - values[claim]) / 3
    else:
        raise AssertionError("The model did not settle.")

    found = {}
    for claim in bases:
        support, rebuttal = side(claim, False, True), side(claim, True, True)
        against = rebuttal + sum(merit[other] for other in rivals[claim])
        found[claim] = strength(claim, False), min(move(bases[claim], support), against), support, rebuttal
    return found
