"""What an RDF literal stands for: a number, true or false, or its text."""

import math
import re
from decimal import Decimal

from rdflib import XSD, Literal, Node

from doxa.core.text import Value

_WHOLE = re.compile(r"[+-]?0*\d{1,19}", re.ASCII)
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,4})?", re.ASCII)
_FLAGS = {"true": True, "1": True, "false": False, "0": False}
_INTEGERS = frozenset((
    XSD.integer, XSD.long, XSD.int, XSD.short, XSD.byte,
    XSD.nonNegativeInteger, XSD.positiveInteger, XSD.nonPositiveInteger, XSD.negativeInteger,
    XSD.unsignedLong, XSD.unsignedInt, XSD.unsignedShort, XSD.unsignedByte,
))  # fmt: skip
_DECIMAL, _BOOLEAN = XSD.decimal, XSD.boolean
_TYPED: frozenset[Node] = _INTEGERS | {_DECIMAL, _BOOLEAN, XSD.double, XSD.float}


def value_of(literal: Literal) -> Value | None:
    """None for a number or boolean that is ill-formed, or that Doxa cannot hold exactly."""
    if (datatype := literal.datatype) not in _TYPED:
        return str(literal)
    text = literal.strip()
    if datatype == _BOOLEAN:
        return _FLAGS.get(text)
    if len(text) > 1000 or not _NUMBER.fullmatch(text):
        return None
    if (datatype in _INTEGERS or datatype == _DECIMAL) and _WHOLE.fullmatch(text) and -(2**63) <= int(text) < 2**63:
        return int(text)
    if datatype in _INTEGERS or not math.isfinite(number := float(text)):
        return None
    return number if datatype != _DECIMAL or Decimal(repr(number)) == Decimal(text) else None
