// What stands in for content: while it loads, when there is none, and when it failed.
import { html } from "../../vendor/preact.js";
import { capital, lowered } from "../lib/words.js";

export function Empty({ title, children }) {
  return html`<div class="empty"><h2>${title}</h2>${children && html`<div>${children}</div>`}</div>`;
}

export function Failure({ error, retry }) {
  if (!error) return null;
  return html`<div class="failure" role="alert">
    <p><b>${capital(lowered(typeof error.code === "string" ? error.code : "ERROR"))}.</b> ${error.message}</p>
    ${retry && html`<button type="button" onClick=${retry}>Try again</button>`}
  </div>`;
}

/** Takes what `useLoad` gives, and a function from the data to its content. */
export function Loaded({ data, error, retry, children }) {
  if (data != null) return children(data);
  return error
    ? html`<${Failure} error=${error} retry=${retry} />`
    : html`<p class="loading" aria-busy="true">Loading…</p>`;
}
