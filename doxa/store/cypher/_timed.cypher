// The properties of `n`, with its times as text.
n {.*, validFrom: toString(n.validFrom), validUntil: toString(n.validUntil), observedAt: toString(n.observedAt),
  recordedAt: toString(n.recordedAt)}
