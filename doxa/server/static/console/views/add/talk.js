// A few lines of a conversation.
import { html } from "../../../vendor/preact.js";
import { Refusal } from "../../lib/api.js";
import { counted, shortened } from "../../lib/words.js";
import { commit } from "../../lib/write.js";
import { Field, TextField } from "../../parts/controls.js";
import { Entry, filled } from "./entry.js";

const BLANK = { lines: "", session: "", at: "" };
const EXAMPLE = "I moved to Rome in May 2024.\nassistant: How do you like it?\nuser: A lot. I work at Fable Labs now.";
const ROLES = new Map([
  ["user", "user"],
  ["me", "user"],
  ["assistant", "assistant"],
]);
const NAME = /^\p{Lu}\p{L}[\p{L}\p{M}.'’-]*( \p{Lu}[\p{L}\p{M}.'’-]*){0,2}$/u;
const PREVIEWED = 20;

const today = () => `typed ${new Date().toISOString().slice(0, 10)}`;

/** A line that does not begin with a role or a name and a colon goes on with the last speaker. */
function turnsOf(lines) {
  const turns = [];
  for (const line of lines.split("\n").filter(filled)) {
    const [, label = "", rest] = /^\s*([^:]{1,40}):\s+(\S.*)$/s.exec(line) ?? [];
    const named = ROLES.get(label.toLowerCase()) ?? (NAME.test(label) ? label : null);
    turns.push({ speaker: named ?? turns.at(-1)?.speaker ?? "user", text: (named ? rest : line).trim() });
  }
  return turns;
}

function add({ lines, session, at }, once) {
  const observations = turnsOf(lines).map((turn) => ({
    ...turn,
    metadata: ROLES.has(turn.speaker) ? { role: turn.speaker } : null,
    session: filled(session) ?? today(),
    observedAt: filled(at),
  }));
  if (!observations.length) throw new Refusal("BAD_INPUT", "There is nothing to add. Type a line first.");
  const given = { observations: ["[ObservationInput!]", observations], extract: ["Boolean!", true], ...once };
  return commit(`Added ${counted(observations.length, "turn")}.`, "record", given);
}

export function Talk() {
  return html`<${Entry} kind="talk" blank=${BLANK} add=${add}>${(draft, bound) => html`
    <${TextField} label="What was said, one turn to a line" placeholder=${EXAMPLE} required ...${bound("lines")} />
    <${Speakers} turns=${turnsOf(draft.lines)} />
    <div class="pairs">
      <${Field} label="When it was said" placeholder="Now, or 2024-03-15" ...${bound("at")} />
      <${Field} label="Session" placeholder=${today()} ...${bound("session")} />
    </div>`}<//>`;
}

/** Shows who each line is taken to be from, since “I” in it will mean that speaker. */
function Speakers({ turns }) {
  if (!turns.length)
    return html`<p class="small quiet">
      You are “user”. Begin a line with a name and a colon to change the speaker, and with “user:” to change back.
    </p>`;
  return html`<ol class="small" aria-label="Speakers">
    ${turns.slice(0, PREVIEWED).map(
      ({ speaker, text }) => html`<li class="clip">
      <b>${speaker}</b> <span class="quiet">says <bdi>${shortened(text, 200)}</bdi></span>
    </li>`,
    )}
    ${turns.length > PREVIEWED && html`<li class="quiet">and ${counted(turns.length - PREVIEWED, "more turn")}</li>`}
  </ol>`;
}
