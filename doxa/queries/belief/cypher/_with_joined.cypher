// `id`, and the ids of the claims that have joined it.
[id] + COLLECT {
  MATCH (older:Claim {space: $space, id: id})<-[j:JOINED WHERE j.revision <= $revision < j.untilRevision]-+(younger)
  USING INDEX SEEK older:Claim(space, id)
  RETURN younger.id
}
