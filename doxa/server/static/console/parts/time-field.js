// Choosing a time, typed as the API takes it.
import { html, useLayoutEffect, useRef } from "../../vendor/preact.js";
import { adjust } from "../lib/route.js";
import { instant } from "../lib/words.js";

/** `change` gets a valid time, or null for none. */
export function TimeField({ value, change, ...rest }) {
  const input = useRef();
  useLayoutEffect(() => {
    input.current.value = value ?? "";
    input.current.setCustomValidity("");
  }, [value]);
  function changed({ target }) {
    const text = target.value.trim();
    const usable = !text || instant(text) !== null;
    target.setCustomValidity(usable ? "" : "Write it like 2024, 2024-03, 2024-03-15 or 2024-03-15T09:30.");
    if (target.reportValidity()) change(text.replace(" ", "T") || null);
  }
  return html`<input ref=${input} class="time" autocomplete="off" spellcheck=${false} onChange=${changed}
    onInput=${({ target }) => target.setCustomValidity("")} ...${rest} />`;
}

/** The chosen valid time: one that was typed, "any", or null for now. */
export const atOf = ({ at }) => (at === "any" || instant(at) !== null ? at : null);
export const whenOf = (at) => (at === "any" ? { anytime: true } : at && { at });

export function TrueAt({ at }) {
  return html`<div class="row">
    <label class="check">
      <b class="axis-name">True at</b>
      <${TimeField} value=${at === "any" ? null : at} placeholder=${at === "any" ? "any time" : "now"}
        change=${(at) => adjust({ at })} />
    </label>
    <div class="joined">
      <button type="button" aria-pressed=${!at} onClick=${() => adjust({ at: null })}>Now</button>
      <button type="button" aria-pressed=${at === "any"} onClick=${() => adjust({ at: "any" })}>Any time</button>
    </div>
  </div>`;
}
