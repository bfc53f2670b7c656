"""The enums of the layers below, as GraphQL types. Importing this module registers them."""

from enum import Enum

import strawberry

from doxa.core.access import Scope
from doxa.core.attempts import AttemptOutcome
from doxa.core.belief.canon import Rule
from doxa.core.belief.conflicts import Action, ConflictKind
from doxa.core.belief.position import Verdict
from doxa.core.discovery import Behaviour
from doxa.core.forgetting_curve import Tier
from doxa.core.planner.causes import Why
from doxa.core.planner.status import Status
from doxa.core.timeline.allen import Allen
from doxa.core.timeline.statements import EpistemicType, Hold
from doxa.ingest.mutations.amend import AmendKind
from doxa.language.screening.flags import Flag
from doxa.language.similar_names import Likeness
from doxa.ontology.checks import Severity
from doxa.operations.audit import AuditAction
from doxa.operations.verification.findings import Fault
from doxa.queries.belief.review import ReviewKind
from doxa.queries.claims.totals import Grouping, Measure
from doxa.queries.log.commits import ChangeKind, Operation
from doxa.queries.log.effects import EffectKind
from doxa.queries.questions.orders import Order
from doxa.queries.texts.residue import Place
from doxa.queries.traversal.steps import Direction
from doxa.recall.answering.answer import Basis
from doxa.recall.profile.layout import Section
from doxa.recall.question import MemoryKind
from doxa.recall.signal_weights import RecallProfile, Signal

__all__ = [
    "Action",
    "Allen",
    "AmendKind",
    "AttemptOutcome",
    "AuditAction",
    "Basis",
    "Behaviour",
    "ChangeKind",
    "ConflictKind",
    "Direction",
    "EffectKind",
    "EpistemicType",
    "Fault",
    "Flag",
    "Grouping",
    "Hold",
    "Likeness",
    "Measure",
    "MemoryKind",
    "Operation",
    "Order",
    "Place",
    "RecallProfile",
    "ReviewKind",
    "Rule",
    "Scope",
    "Section",
    "Severity",
    "Side",
    "Signal",
    "Status",
    "Tier",
    "Verdict",
    "Why",
]

strawberry.enum(Basis, name="AnswerBasis", description="What an answer rests on.")
strawberry.enum(MemoryKind, description="What a hit is.")
strawberry.enum(RecallProfile, description="A set of weights for the signals.")
strawberry.enum(Section, name="ProfileSection", description="A part of a profile. ESSENTIAL is filled first.")
strawberry.enum(Signal, description="One part of a hit's score.")
strawberry.enum(Allen, description="How one period lies against another. Exactly one of the 13 holds for any two.")
strawberry.enum(AttemptOutcome, description="How an attempt went.")
strawberry.enum(Direction, description="OUT goes from subject to object, IN from object to subject.")
strawberry.enum(EpistemicType, description="How the source knows. REPORTED by default.")
strawberry.enum(
    EffectKind, description="ENDED ends sooner than it did. SETTLED is no longer disputed. ADDED may be split off."
)
strawberry.enum(Severity, description="An ERROR is refused. The others are accepted, with a warning.")
strawberry.enum(Behaviour, description="One that can be discovered.")
strawberry.enum(
    Likeness,
    description="SPELLING differs in accents, punctuation, titles or word order; TYPO in one letter. SHORTENED has "
    "initials or no middle name. PART is the other's first or last word. A NAMESAKE was kept apart by a key.",
)
strawberry.enum(Scope, description="What a key may do. Each takes in those before it.")
strawberry.enum(AuditAction, description="A change of a key, or something done to a whole space.")
strawberry.enum(Fault, description="NOT_DERIVED is a claim that does not follow from the statements.")
strawberry.enum(Place, name="ResiduePlace", description="What a text belongs to.")
strawberry.enum(Flag, name="ScreeningFlag", description="OVERRIDE and EXFILTRATION quarantine. The others only warn.")
strawberry.enum(AmendKind, description="CHANGED was true, and something else now is. MISTAKEN had a wrong detail.")
strawberry.enum(Grouping, description="What to group claims by. A unit of time is the one in which they start, in UTC.")
strawberry.enum(Measure, description="What to order groups by. TIME is their period. Those that lack it come last.")
strawberry.enum(
    Order,
    description="OLDEST_FIRST is by validFrom, with null as the earliest, then by id, and it settles ties in the other "
    "orders. Values come as numbers, dates, texts and booleans. An open claim lasts until now. Claims that lack "
    "what is sorted by come last.",
)
strawberry.enum(Operation, description="The mutation that made a commit.")
strawberry.enum(
    Status,
    description="PROVISIONAL has one source, and SUPPORTED more or a supporter. CANONICAL was canonized. DISPUTED "
    "overlaps a rival or is seriously rebutted. DEPRECATED was retracted. QUARANTINED is not believed until released.",
)
strawberry.enum(
    Action,
    name="ResolutionAction",
    description="A way to settle a conflict. TRIM takes only the overlap from the other claim, and REJECT retracts "
    "all of it.",
)
strawberry.enum(ConflictKind, description="What a conflict is judged to be.")
strawberry.enum(Hold, name="QuarantineReason", description="Why a statement is in quarantine.")
strawberry.enum(
    ReviewKind,
    description="CHANGE is a mutation that waits. REBUTTAL is a seriously rebutted claim. "
    "UNSURE is a claim in quarantine that only a model's weak guess supports. "
    "DISMISSED is a conflict that a reviewer has left disputed. The last two are listed only on request.",
)
strawberry.enum(Rule, name="CanonRule", description="A rule of canonization.")
strawberry.enum(
    Verdict,
    description="CONTESTED whenever rivals hold at that time, however weak, or a serious rebuttal. "
    "STATED is for the answer of a recall that rests on text alone.",
)
strawberry.enum(
    Tier, description="A recall about now gives a COLD memory only if it is asked for, and never an archived one."
)
strawberry.enum(Why, name="Cause", description="Why a commit changed a claim.")
strawberry.enum(
    ChangeKind,
    description="REVISED has a new version. EVIDENCE has other evidence, conflicts or strength only.",
)


@strawberry.enum(description="One end of a claim.")
class Side(Enum):
    SUBJECT = "SUBJECT"
    OBJECT = "OBJECT"
