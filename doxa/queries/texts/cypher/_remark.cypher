// The properties of the remark `o`, with its handle and whether it stands.
o {.*, recordedAt: toString(o.recordedAt), seal: null, handle: elementId(o), standing: NOT
// include withdrawn
}
