// The claims on these lines.
// include on_lines
