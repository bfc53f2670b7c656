// How `source` was rated at `revision`, or null if it was not. Only `trust_of` in belief/sources.py reads this list.
head([(source)<-[:RATES]-(t) WHERE t.revision <= revision < t.untilRevision | [t.assigned, t.learned, t.untrusted]])
