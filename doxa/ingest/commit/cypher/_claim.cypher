// What a write needs of the claim node `claim`. A claim that was joined to another has no current version.
{id: claim.id, handle: elementId(claim), number: claim.version, summary: claim.digest, belief: claim.belief,
  timelines: [timeline IN [claim.line1, claim.line2, claim.line3] WHERE timeline IS NOT NULL],
  join: head([(claim)-[j:JOINED]->() WHERE j.untilRevision = 2147483647 | elementId(j)]),
  conflicts: [(claim)-[r:CONFLICTS_WITH]-(rival) WHERE r.untilRevision = 2147483647 |
    {rival: rival.id, handle: elementId(r), merit: rival.merit}],
  current: head(COLLECT {
    MATCH (subject)-[c:CLAIM {space: $space, id: claim.id, revision: claim.revision}]->(object)
    USING INDEX SEEK c:CLAIM(space, id, revision)
    WHERE c.untilRevision = 2147483647
    RETURN {handle: elementId(c), entities: [e IN [subject, object] WHERE e:Entity | e {.id, .name, handle: elementId(e)}],
      version:
      // include queries/version
    }
  })}
