// The columns of the recall `r`.
r.id AS id, r.query AS query, r.author AS author, toString(r.at) AS at, r.revision AS revision, r.hits AS hits,
  r.doubt AS doubt
