// One claim, spelt out.
import { html } from "../../../vendor/preact.js";
import { parseJson, Refusal } from "../../lib/api.js";
import { link } from "../../lib/live.js";
import { useSpace } from "../../lib/load.js";
import { verb } from "../../lib/words.js";
import { commit } from "../../lib/write.js";
import { Field } from "../../parts/controls.js";
import { Entry, filled } from "./entry.js";

const BLANK = { subject: "", predicate: "", target: "", kind: "object", validFrom: "", validUntil: "" };
const KINDS = { object: "A person, place or thing", text: "A text or a date", number: "A number" };

function targetOf(kind, text) {
  if (kind !== "number") return kind === "object" ? { object: text } : { value: text };
  if (/^-?(0|[1-9]\d*)(\.\d+)?$/.test(text)) return { value: parseJson(text) };
  throw new Refusal("BAD_INPUT", `“${text}” is not a number. Write it like 1200 or -3.5, or add it as a text.`);
}

function add({ subject, predicate, target, kind, validFrom, validUntil }, once) {
  const period = { validFrom: filled(validFrom), validUntil: filled(validUntil) };
  const claim = { subject: subject.trim(), predicate: predicate.trim(), ...targetOf(kind, target.trim()), ...period };
  return commit("Added a fact.", "record", { claims: ["[ClaimInput!]", [claim]], ...once });
}

export function Fact() {
  const known = useSpace("", "predicates { name }", link.use().found ? {} : null).data?.predicates ?? [];
  return html`<${Entry} kind="fact" blank=${BLANK} add=${add}>${(draft, bound) => html`
    <div class="pairs">
      <${Field} label="Subject" placeholder="Ada, or user for yourself" required ...${bound("subject")} />
      <${Field} label="Predicate" placeholder="lives in" list="predicates" required ...${bound("predicate")} />
      <${Field} label="Object" placeholder="Rome" required ...${bound("target")} />
      <${Field} label="True from" placeholder="Now, or 2024-03" ...${bound("validFrom")} />
      <${Field} label="Until" placeholder="No end yet" ...${bound("validUntil")} />
      <label class="field"><span>The object is</span>
        <select ...${bound("kind")}>
          ${Object.entries(KINDS).map(([value, text]) => html`<option value=${value}>${text}</option>`)}
        </select>
      </label>
    </div>
    <datalist id="predicates">${known.map(({ name }) => html`<option value=${verb(name)} />`)}</datalist>`}<//>`;
}
