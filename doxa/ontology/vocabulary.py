"""Doxa's own annotations on properties."""

from rdflib import Namespace

DOXA = Namespace("urn:doxa:")

ANNOTATIONS = (DOXA.timeless, DOXA.appendOnly, DOXA.expiresAfter, DOXA.disputeWindow, DOXA.dependsOn)
