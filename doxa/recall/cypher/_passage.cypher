// The fields of the passage `p`, in the order of candidates.Passage.
[p.words, CASE WHEN p.model = $model THEN 2 * vector.similarity.cosine(p[$property], vector) - 1 END, p.start, p.end,
  p.tellsTime, p.asks]
