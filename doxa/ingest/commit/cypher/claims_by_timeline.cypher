// The claims on these timelines.
// include on_timelines
