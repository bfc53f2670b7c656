// A text with some of its parts marked.
import { html } from "../../vendor/preact.js";

/**
 * Each of `marks` has a `span` in code points, and may be `outdated`. Where they overlap, a part is struck out only if
 * every mark on it is outdated.
 */
export function MarkedText({ text, marks }) {
  const letters = [...text];
  const spans = marks.filter((each) => each.span);
  const edges = new Set([0, letters.length, ...spans.flatMap(({ span }) => [span.start, span.end])]);
  const cuts = [...edges].sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => {
    const part = letters.slice(cuts[index], end).join("");
    const over = spans.filter(({ span }) => span.start < end && end <= span.end);
    if (!over.length) return part;
    return over.every((each) => each.outdated) ? html`<s>${part}</s>` : html`<mark>${part}</mark>`;
  });
}
