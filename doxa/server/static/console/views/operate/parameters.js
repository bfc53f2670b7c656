// The parameters of a Cypher statement. As in `doxa cypher --param`, each is JSON, or else text.
import { html, useId } from "../../../vendor/preact.js";
import { Field } from "../../parts/controls.js";

// Cypher tells 1 from 1.0, and has integers that a double cannot hold, so a number is sent as it was typed.
const asTyped = (_, value, found) => (typeof value === "number" && found ? JSON.rawJSON(found.source) : value);

function parsed(typed, reviver) {
  try {
    return JSON.parse(typed, reviver);
  } catch {
    return typed;
  }
}

export const valueOf = (typed) => parsed(typed, asTyped);

function described(typed) {
  const value = parsed(typed);
  if (typed === "") return 'Text, or JSON such as 7, true or ["a"]';
  if (value === typed && /^\s*["[{]/.test(typed)) return "Text, since it is not valid JSON";
  if (typeof value === "string") return "Text";
  if (Array.isArray(value)) return "A list";
  const kind = value === null ? "Null" : { number: "A number", boolean: "A boolean", object: "A map" }[typeof value];
  return kind === "A map" ? kind : `${kind}. For text, put it in "quotes"`;
}

export function Parameter({ name, typed, change }) {
  const id = useId();
  return html`<div>
    <${Field} label=${`$${name}`} value=${typed} aria-describedby=${id}
      onInput=${({ target }) => change(target.value)} />
    <p id=${id} class="small quiet">${described(typed)}</p>
  </div>`;
}
