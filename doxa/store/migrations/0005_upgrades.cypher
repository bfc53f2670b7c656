// Format 5: the operations AMEND and UPGRADE, a space's `incarnation` and `termsVersion`, and the `author` and
// `storedAt` of a kept reply.
//
// No index changes. The number keeps an earlier Doxa out, whose way of locking could move a space's head back.
// operations/spaces/upgrade.py brings each space up to date.
