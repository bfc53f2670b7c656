// Joins two edits of one text, line by line. Where both changed the same lines, it keeps both between markers.
import { Chunk, Text } from "../../../vendor/codemirror.js";
import { DIFFING } from "../../parts/editor.js";

const [MINE, BETWEEN, THEIRS] = ["<<<<<<< yours\n", "=======\n", ">>>>>>> applied meanwhile\n"];

/** The number of the first line that still has a marker, or 0. */
export const markedLine = (text) => text.split("\n").findIndex((line) => [MINE, THEIRS].includes(`${line}\n`)) + 1;

/** Each replaces whole lines of `base`, `from` one offset `to` another, with `lines`. */
function changesOf(base, edited, side) {
  const ended = `${edited}\n`;
  return Chunk.build(Text.of(base.split("\n")), Text.of(edited.split("\n")), DIFFING).map((chunk) => ({
    side,
    from: chunk.fromA,
    to: chunk.toA,
    lines: ended.slice(chunk.fromB, chunk.toB),
  }));
}

/** Changes that overlap or touch make one region. */
function regionsOf(changes) {
  const regions = [];
  for (const change of changes.toSorted((a, b) => a.from - b.from)) {
    if (!(change.from <= regions.at(-1)?.to)) regions.push({ from: change.from, to: change.to, changes: [] });
    regions.at(-1).to = Math.max(regions.at(-1).to, change.to);
    regions.at(-1).changes.push(change);
  }
  return regions;
}

function changed(text, from, to, changes) {
  const pieces = changes.map((each, index) => text.slice(changes[index - 1]?.to ?? from, each.from) + each.lines);
  return pieces.join("") + text.slice(changes.at(-1)?.to ?? from, to);
}

export function merged(original, draft, stored) {
  // With a first line in common, the library does not overlook an empty line that is added or removed at the start.
  const [base, mine, theirs] = [original, draft, stored].map((text) => `#\n${text}`);
  const ended = `${base}\n`;
  const regions = regionsOf([...changesOf(base, mine, MINE), ...changesOf(base, theirs, THEIRS)]);
  const settled = regions.map(({ from, to, changes }) => {
    const sides = [MINE, THEIRS].map((side) => changes.filter((each) => each.side === side));
    const [one, other] = sides.filter((own) => own.length).map((own) => changed(ended, from, to, own));
    return { from, to, lines: other === undefined || one === other ? one : MINE + one + BETWEEN + other + THEIRS };
  });
  return changed(ended, 0, ended.length, settled).slice(2, -1);
}
