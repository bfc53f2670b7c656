// Takes the write lock of <node>, until the transaction ends. This is the only way in which Doxa takes a lock.
//
// It writes a constant to a property that nothing reads, as Neo4j's manual advises under "Lost updates". Setting a
// real property to itself is not safe: the value can be read before the lock is won, and is then written back over
// another transaction's. For the same reason, a statement must decide by what it reads after these lines.
SET <node>._lock = true
REMOVE <node>._lock
