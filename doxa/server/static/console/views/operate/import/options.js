// The options of an import: their fields, and the server's messages reworded to name those fields.
import { html } from "../../../../vendor/preact.js";
import { Field } from "../../../parts/controls.js";

const UNCLEAR = "Refuse if unclear";

/** By the parameters of /import. A `list` has a value on each line. One that is a `button` has no field. */
export const OPTIONS = {
  dryRun: { label: "Dry run", flag: "only check it" },
  yes: { label: "Go on anyway", button: true },
  source: { label: "Source", hint: "The file's name" },
  snapshot: { label: "Snapshot date", hint: "None" },
  dateOrder: { label: "Order of dates", values: { "": UNCLEAR, dmy: "dmy: day first", mdy: "mdy: month first" } },
  decimal: { label: "Decimal mark", values: { "": UNCLEAR, point: "point", comma: "comma" } },
  untilInclusive: {
    label: "An end names",
    values: { "": "When it no longer holds", true: "The last day that it holds" },
  },
  sheet: { label: "Sheet" },
  encoding: { label: "Encoding", hint: "As its bytes show" },
  format: { label: "Format", hint: "As its name and content show" },
  user: { label: "The user's name in a chat" },
  session: { label: "Session" },
  extract: { label: "Find claims in text", values: { "": "As usual", rules: "rules", model: "model", none: "none" } },
  column: { label: "Columns for fields", list: true, hint: "subject=Name\nvalid_from=Since" },
  object: { label: "Columns of entities", list: true, hint: "livesIn=Town" },
  objectKey: { label: "Columns of entities' ids", list: true, hint: "livesIn=Town ID" },
  value: { label: "Columns of values", list: true, hint: "hasSalary=Pay" },
  split: { label: "Separators", list: true, hint: "Hobbies=;" },
  default: { label: "Defaults", list: true, hint: "predicate=livesIn" },
  ignoreColumn: { label: "Columns to ignore", list: true, hint: "Notes\nDesk" },
  untrusted: { label: "Untrusted", flag: "hold it for review" },
  append: { label: "Append", flag: "keep the source's earlier rows" },
  close: { label: "Close sessions", flag: "the talk is over" },
};

export function Fields({ names, options, change }) {
  return names.map((name) => {
    const { label, flag, values, list, hint } = OPTIONS[name];
    const value = options[name] ?? "";
    const set = (text) => change({ ...options, [name]: text });
    const given = { name, value, onInput: ({ target }) => set(target.value) };
    if (flag) {
      return html`<label class="check"><input type="checkbox" name=${name} checked=${Boolean(value)}
        onChange=${({ target }) => set(target.checked ? "true" : "")} />${label}: ${flag}</label>`;
    }
    if (!values && !list) return html`<${Field} label=${label} placeholder=${hint} ...${given} />`;
    return html`<label class="field"><span>${label}</span>${
      list
        ? html`<textarea class="lines" rows="2" spellcheck=${false} placeholder=${hint} ...${given} />`
        : html`<select ...${given}>${Object.entries(values).map(
            ([each, text]) => html`<option value=${each}>${text}</option>`,
          )}</select>`
    }</label>`;
  });
}

/** All the fields but those that are shown elsewhere. */
export function HowToRead({ without, ...form }) {
  const names = Object.keys(OPTIONS).filter((name) => !without.includes(name) && !OPTIONS[name].button);
  const fields = (test) => html`<${Fields} names=${names.filter((name) => test(OPTIONS[name]))} ...${form} />`;
  return html`<details>
    <summary>How to read it</summary>
    <div class="stack">
      <div class="pairs">${fields(({ list, flag }) => !list && !flag)}</div>
      <div class="pairs">${fields(({ list }) => list)}</div>
      <div class="row">${fields(({ flag }) => flag)}</div>
    </div>
  </details>`;
}

/** Moves the focus to an option's control, in the section that has the element `from`. */
export function reveal(from, name) {
  const control = from.closest("section").querySelector(`[name="${name}"]`);
  control?.closest("details")?.setAttribute("open", "");
  control?.focus();
}

// The server puts the user's own text in quotes, and commands in backticks. What looks like a flag in those is none.
const QUOTED_OR_FLAG = /((?<!\w)(?:'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|`[^`]*`)|(?<![\w-])--[a-z]+(?:-[a-z]+)*)/;

/**
 * A message of the server's, which spells options as the command does. Each becomes its field's name, and leads there.
 */
export function Message({ text }) {
  return text.split(QUOTED_OR_FLAG).map((part) => {
    const name = part.startsWith("--") && part.slice(2).replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    if (!Object.hasOwn(OPTIONS, name)) return part;
    if (OPTIONS[name].button) return `“${OPTIONS[name].label}”`;
    return html`<button class="link" onClick=${({ target }) => reveal(target, name)}>“${OPTIONS[name].label}”</button>`;
  });
}
