// A time, typed as the API takes it.
import { html, useLayoutEffect, useRef } from "../../vendor/preact.js";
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
