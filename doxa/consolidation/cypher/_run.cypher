// The properties of the run `r`.
r {.*, lease: null} AS run
