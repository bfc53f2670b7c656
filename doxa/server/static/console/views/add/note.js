// A text that is no part of a conversation.
import { html } from "../../../vendor/preact.js";
import { link } from "../../lib/live.js";
import { useSettled, useSpace } from "../../lib/load.js";
import { shortened } from "../../lib/words.js";
import { commit } from "../../lib/write.js";
import { Field, TextField } from "../../parts/controls.js";
import { Entry, filled } from "./entry.js";

const BLANK = { text: "", name: "" };

function add({ text, name }, once) {
  if (filled(name)) {
    return commit("Saved the note.", "setNote", { name: ["String!", filled(name)], text: ["String!", text], ...once });
  }
  const given = { observations: ["[ObservationInput!]", [{ text }]], extract: ["Boolean!", true], ...once };
  return commit("Added a note.", "record", given);
}

export function Note() {
  return html`<${Entry} kind="note" blank=${BLANK} add=${add}>${(draft, bound) => html`
    <${TextField} label="Text" placeholder="The spare key is with the neighbours." required ...${bound("text")} />
    <${Field} label="Name, if it should have one" placeholder="current task" ...${bound("name")} />
    <${Replaces} name=${filled(draft.name)} />`}<//>`;
}

function Replaces({ name }) {
  const asked = useSettled(name, 200);
  const { data, stale } = useSpace(
    "$name: String!",
    "note(name: $name) { text }",
    link.use().found && asked ? { name: asked } : null,
  );
  return data?.note && !stale
    ? html`<p class="small">
        This replaces the note of that name, which says “<bdi>${shortened(data.note.text, 200)}</bdi>”.
      </p>`
    : html`<p class="small quiet">A note with a name is in the profile, until another of that name replaces it.</p>`;
}
