// Under its lock, a space's head and its last commit. With $repair, a head that is behind moves up to that commit.
MATCH (s:Space {name: $space})
// include store/lock(s)
WITH s FILTER s.hidden IS NULL
WITH s, s.revision AS head,
// include last_revision
AS last
CALL (s, head, last) {
  FILTER $repair AND head < last
  SET s.revision = last
}
RETURN head, last
