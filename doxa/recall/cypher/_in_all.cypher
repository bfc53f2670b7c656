// `p` is in any space. The index needs a condition on it all the same.
p.space > ''
