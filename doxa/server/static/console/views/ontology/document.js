// One document as the space has it now.
import { html, useState } from "../../../vendor/preact.js";
import { draftsOf } from "../../lib/drafts.js";
import { readSpace, useSpace } from "../../lib/load.js";
import { Loaded } from "../../parts/states.js";

const LATEST = "revision ontologyHistory(name: $name, first: 1) { turtle revision untilRevision }";

/**
 * A draft has its `text`, and as `base` the stored document that it began from. `previewed` is how many claims its
 * last preview changed.
 */
export const drafts = draftsOf("ontology");

/** The editor knows no other line ends, and the server's parser treats them all alike. */
export const withLineFeeds = (text) => text.replace(/\r\n?/g, "\n");

/** Its `text`, which is null if it has none, and the `revision` that last put or removed it, or else 0. */
function storedOf({ ontologyHistory: [latest] }) {
  const text = latest?.untilRevision === null ? withLineFeeds(latest.turtle) : null;
  return { text, revision: latest?.untilRevision ?? latest?.revision ?? 0 };
}

export const readStored = async (name) => storedOf(await readSpace("$name: String!", LATEST, { name }));

/** `View` gets the document as `stored`, and the space's revision as `head`. It tells `applied` what it has put. */
export function Document({ View, ...props }) {
  const loaded = useSpace("$name: String!", LATEST, { name: props.name });
  const [own, applied] = useState(null);
  return html`<${Loaded} ...${loaded}>${(space) => {
    const stored = own?.revision > space.revision ? own : storedOf(space);
    const head = Math.max(space.revision, stored.revision);
    return html`<${View} ...${props} stored=${stored} head=${head} applied=${applied} />`;
  }}<//>`;
}
