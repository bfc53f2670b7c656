// The fields of the recall `r`, in the order of log.Logged.
[r.id, r.query, r.author, toString(r.at), r.revision, r.hits]
