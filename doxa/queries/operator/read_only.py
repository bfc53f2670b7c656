"""Decides from a statement's plan whether it only reads.

Neo4j itself calls LOAD CSV, SHOW and TERMINATE TRANSACTIONS and dropping a GDS graph "read-only".
So operators, procedures and namespaced functions are allowed by list, and the unknown is refused.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from doxa.core.errors import Code, DoxaError

_OPERATORS = re.compile(
    r"(Partitioned)?("
    r"(All|Intersection|Union|Subtraction)?Nodes?(By(Labels?|Id|ElementId)|Index|UniqueIndex)?(Contains|EndsWith)?"
    r"(Scan|Seek|SeekByRange)|"
    r"(Directed|Undirected)(All|Union)?Relationships?(Types?|ById|ByElementId|Index|UniqueIndex)?(Contains|EndsWith)?"
    r"(Scan|Seek|SeekByRange)|Unwind)|"
    r"Dynamic(LabelNodeLookup|(Directed|Undirected)RelationshipTypeLookup)|"
    r"MultiNodeIndexSeek|AssertingMulti(Node|Relationship)IndexSeek|AssertSame(Node|Relationship)|"
    r"(Node|(Directed|Undirected)?Relationship)(CountFromCountStore|VectorIndexSearch)|"
    r"(Optional|Var|VarLength|BFSPruningVar|PruningVar)?Expand|(Stateful)?ShortestPath|Repeat|Trail|NullifyMetadata|"
    r"(Let)?(SelectOr)?(Anti)?SemiApply|(Anti)?ConditionalApply|(RollUp)?Apply|Anti|Argument(Tracker)?|Optional|"
    r"(Node|Value)(LeftOuter|RightOuter)?HashJoin|CartesianProduct|Triadic(Selection|Build|Filter)|(Ordered)?Union|"
    r"(Eager|Ordered)Aggregation|(Ordered)?Distinct|(Partial)?(Sort|Top|Top1WithTies)|(Exhaustive)?Limit|Skip|Eager|"
    r"Filter|Projection|ProjectEndpoints|CacheProperties|RemoteBatchProperties|PreserveOrder|ProduceResults|"
    r"EmptyResult|EmptyRow|ProcedureCall"
)
_PROCEDURES = {
    "db.index.fulltext.queryNodes",
    "db.index.fulltext.queryRelationships",
    "db.index.vector.queryNodes",
    "db.index.vector.queryRelationships",
    "db.labels",
    "db.propertyKeys",
    "db.relationshipTypes",
    "db.schema.nodeTypeProperties",
    "db.schema.relTypeProperties",
    "db.schema.visualization",
    "dbms.components",
}
_NAMESPACES = {"coll", "date", "datetime", "duration", "localdatetime", "localtime", "point", "time", "vector"}
_NAME = r"(?:`(?:[^`]|``)*`|\w+)"
_STRING = r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
# A subquery inside an expression has no operators of its own: the plan prints it, normalised, in the details.
_TOKENS = re.compile(
    rf"{_STRING}|(?P<nested>LOAD CSV |ResolvedCall\(|CALL (?![({{]))|(?P<name>{_NAME}(?:\.{_NAME})*)(?P<call>\()?",
    re.DOTALL,
)


def check_plan(query_type: str | None, plan: Mapping[str, Any] | None) -> None:
    if query_type != "r" or not plan:
        raise _refusal("writes or administers the database")
    for operator, details in _operators(plan):
        if not _OPERATORS.fullmatch(operator):
            raise _refusal(f"uses {operator}")
        _check_details(details)
        if operator == "ProcedureCall" and details.partition("(")[0] not in _PROCEDURES:
            raise _refusal(f"calls {details.partition('(')[0]}")


def _operators(plan: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    yield re.split(r"[(@]", plan["operatorType"])[0], plan.get("args", {}).get("Details", "")
    for child in plan.get("children", ()):
        yield from _operators(child)


def _check_details(details: str) -> None:
    """Steps over strings and quoted names, so that text which only looks like a call is no call."""
    for token in _TOKENS.finditer(details):
        if token["nested"]:
            raise _refusal("uses LoadCSV" if "CSV" in token["nested"] else "calls a procedure inside an expression")
        name = token["name"].replace("`", "") if token["call"] else ""
        if "." in name and name not in _PROCEDURES and name.partition(".")[0].lower() not in _NAMESPACES:
            raise _refusal(f"calls {name}")


def _refusal(what: str) -> DoxaError:
    return DoxaError(
        Code.FORBIDDEN, f"This statement {what}, and only reading the graph is allowed here. Write through GraphQL."
    )
