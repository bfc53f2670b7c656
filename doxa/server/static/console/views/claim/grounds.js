// What supports and rebuts the claims that bear on a claim, and so on, read a level at a time.
import { readSpace } from "../../lib/load.js";
import { LINE } from "../../parts/claims.js";

/** Levels below the first, edges on each side of one claim, and edges in all. */
const [LEVELS, EACH, MOST] = [3, 3, 24];
export const EDGE = `{ contribution circular reason claim { ${LINE} } observation { source preview(length: 100) } }`;
const EDGES = `explain { supporters(first: ${EACH + 1}) ${EDGE} rebutters(first: ${EACH + 1}) ${EDGE} }`;

async function readEdges(ids, revision, signal) {
  const names = ids.map((_, at) => `c${at}`);
  const fields = names.map((name) => `${name}: claim(id: $${name}) { ${EDGES} }`).join(" ");
  const variables = Object.fromEntries(names.map((name, at) => [name, ids[at]]));
  const read = await readSpace(names.map((name) => `$${name}: ID!`).join(), fields, { ...variables, revision }, signal);
  return names.map((name) => read[name]);
}

/**
 * For each claim that is reached from `ids`, its `edges`, and whether it has `more` than the bounds let in. A claim is
 * read once, however many paths lead to it, so a circle ends.
 */
export async function readGrounds(root, ids, revision, signal) {
  const found = new Map();
  let room = MOST;
  for (let level = 0; level <= LEVELS; level++) {
    ids = [...new Set(ids)].filter((id) => id !== root && !found.has(id));
    if (!ids.length) break;
    for (const [at, claim] of (await readEdges(ids, revision, signal)).entries()) {
      const { supporters = [], rebutters = [] } = claim?.explain ?? {};
      const all = [
        ...supporters.slice(0, EACH),
        ...rebutters.slice(0, EACH).map((each) => ({ ...each, rebuts: true })),
      ];
      const edges = all.slice(0, level < LEVELS ? room : 0);
      room -= edges.length;
      found.set(ids[at], { edges, more: edges.length < supporters.length + rebutters.length });
    }
    ids = ids.flatMap((id) => found.get(id).edges.flatMap(({ claim }) => claim?.id ?? []));
  }
  return found;
}
