// The fields of the claim node `claim`, in the order that Loader.keep_claim reads them.
[claim.id, elementId(claim), claim.version, [claim.line1, claim.line2, claim.line3], claim.digest, claim.belief,
  head([(claim)-[j:JOINED]->() WHERE j.untilRevision = 2147483647 | elementId(j)]),
  [(claim)-[r:CONFLICTS_WITH]-(rival) WHERE r.untilRevision = 2147483647 | [rival.id, elementId(r), rival.merit]],
  head(COLLECT {
    MATCH (subject)-[c:CLAIM {space: $space, id: claim.id, revision: claim.revision}]->(object)
    USING INDEX SEEK c:CLAIM(space, id, revision)
    WHERE c.untilRevision = 2147483647
    RETURN [elementId(c),
      // include queries/version
    ] + [e IN [subject, object] | CASE WHEN e:Entity THEN
      // include entity
    END]
  })]
