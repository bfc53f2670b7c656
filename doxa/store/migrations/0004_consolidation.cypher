// Format 4: runs of consolidation, what they have proposed before, and when a memory may next fade.

CREATE INDEX run_id IF NOT EXISTS FOR (n:Run) ON (n.space, n.id);
CREATE INDEX run_open IF NOT EXISTS FOR (n:Run) ON (n.openIn);
CREATE INDEX remark_mark IF NOT EXISTS FOR (n:Remark) ON (n.space, n.mark);
CREATE INDEX due_at IF NOT EXISTS FOR (n:Due) ON (n.space, n.dueAt);
