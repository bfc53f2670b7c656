// Makes the recall log of a space wait until this transaction ends.
MERGE (lock:Question {space: $space, hash: 'lock'})
// include store/lock(lock)
