// `p` is in this space.
p.space = $space
