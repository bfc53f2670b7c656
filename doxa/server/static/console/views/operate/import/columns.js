// Mapping a wide table: a choice for each column, above the table's first rows.
import { html } from "../../../../vendor/preact.js";
import { Field } from "../../../parts/controls.js";
import { predicateFor, usesOf, WITH_PREDICATE, withUse } from "./mapping.js";

const ROLES = {
  "": "Skipped",
  subject: "The subject's name",
  subject_key: "The subject's id",
  object: "An entity",
  value: "A value",
  objectKey: "An entity's id",
  valid_from: "When it starts",
  valid_until: "When it ends",
  subject_type: "The subject's class",
  context: "The context",
  source: "The source",
  quote: "A quote",
  confidence: "The confidence",
};
const SEPARATORS = {
  "": "One in each cell",
  ";": "Split at ;",
  ",": "Split at ,",
  "|": "Split at |",
  "\\n": "Split at line ends",
};

export function Columns({ table: { header, sample }, options, change }) {
  const uses = usesOf(options, header);
  const named = [...header.keys()].filter((at) => header[at]);
  const cell = (at) => html`<td><${Use} column=${header[at]} use=${uses[at]}
    change=${(use) => change(withUse(options, header, at, use))} /></td>`;
  return html`
    <p>Say what each column is. Each row is about a subject, and each of its entities and values becomes a claim
      with the predicate that you give. An entity is a thing that others can share, such as a town.</p>
    <div class="scroll" role="region" aria-label="Columns" tabindex="0">
      <table class="mapping">
        <thead><tr>${named.map((at) => html`<th><bdi>${header[at]}</bdi></th>`)}</tr></thead>
        <tbody>
          <tr>${named.map(cell)}</tr>
          ${sample.map(
            (row) =>
              html`<tr>${named.map(
                (at) =>
                  html`<td class=${uses[at].role ? "" : "quiet"}>
                    <bdi class="clip" title=${row[at]}>${row[at]}</bdi></td>`,
              )}</tr>`,
          )}
        </tbody>
      </table>
    </div>`;
}

function Use({ column, use, change }) {
  const { role, predicate = predicateFor(column), separator = "" } = use;
  const set =
    (name) =>
    ({ target }) =>
      change({ role, predicate, separator, [name]: target.value.replaceAll("=", "") });
  return html`<div class="stack tight">
    <${Select} label="Use of ${column}" values=${ROLES} value=${role} onChange=${set("role")} />
    ${
      WITH_PREDICATE.includes(role) &&
      html`<${Field} label="Predicate" aria-label="Predicate of ${column}" value=${predicate}
        onInput=${set("predicate")} />`
    }
    ${
      ["object", "value"].includes(role) &&
      html`<${Select} label="Separator of ${column}" values=${SEPARATORS} value=${separator}
        onChange=${set("separator")} />`
    }
  </div>`;
}

/** A value that was typed into the options is offered too. */
function Select({ label, values, value, onChange }) {
  const offered = Object.hasOwn(values, value) ? values : { ...values, [value]: value };
  return html`<select aria-label=${label} value=${value} onChange=${onChange}>
    ${Object.entries(offered).map(([each, text]) => html`<option value=${each}>${text}</option>`)}
  </select>`;
}
