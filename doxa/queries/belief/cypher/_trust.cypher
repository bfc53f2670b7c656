// How `source` was rated at `revision`, in the order of trust.Trust's fields. Null if it was not.
head([(source)<-[:RATES]-(t) WHERE t.revision <= revision < t.untilRevision | [t.assigned, t.learned, t.untrusted]])
