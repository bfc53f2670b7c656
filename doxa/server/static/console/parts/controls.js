// Tabs, pages, tables, dialogs and the like.
import { html, useId, useLayoutEffect, useRef } from "../../vendor/preact.js";
import { may } from "../lib/api.js";
import { useTask } from "../lib/load.js";
import { adjust } from "../lib/route.js";
import { number } from "../lib/words.js";
import { Failure } from "./states.js";

export function useTitle(title) {
  useLayoutEffect(() => void (document.title = title ? `${title} · Doxa` : "Doxa"), [title]);
}

/** Each of `tabs` is a label, a URL and whether it is the current one. */
export function Tabs({ label, tabs }) {
  return html`<nav class="tabs" aria-label=${label}>
    ${tabs.map(([text, url, current]) => html`<a href=${url} aria-current=${current ? "page" : null}>${text}</a>`)}
  </nav>`;
}

/** Keeps what is skipped in the URL, under `name`. Give `total`, or if that is not known, `more`. */
export function Pager({ name, skip, size, total, more = skip + size < total, also }) {
  if (!skip && !more) return null;
  const turn = (to) => () => adjust({ [name]: to > 0 ? to : null, ...also });
  return html`<div class="pager">
    <button disabled=${!skip} onClick=${turn(skip - size)}>Previous</button>
    ${
      skip < total && html`<span>${number(skip + 1)}–${number(Math.min(skip + size, total))} of ${number(total)}</span>`
    }
    <button disabled=${!more} onClick=${turn(skip + size)}>Next</button>
  </div>`;
}

export function Table({ label, columns, rows }) {
  return html`<div class="scroll" role="region" aria-label=${label} tabindex="0">
    <table>
      <thead><tr>${columns.map((each) => html`<th>${each}</th>`)}</tr></thead>
      <tbody>${rows.map((row) => html`<tr>${row.map((each) => html`<td>${each}</td>`)}</tr>`)}</tbody>
    </table>
  </div>`;
}

/** A button that is off for a key without that scope. */
export function Guarded({ scope, disabled, ...rest }) {
  const title = may(scope) ? rest.title : `This needs a key with the scope ${scope}.`;
  return html`<button ...${rest} title=${title} disabled=${disabled || !may(scope)} />`;
}

export function Field({ label, ...rest }) {
  return html`<label class="field"><span>${label}</span><input autocomplete="off" ...${rest} /></label>`;
}

export function TextField({ label, ...rest }) {
  return html`<label class="field"><span>${label}</span><textarea rows="4" dir="auto" ...${rest} /></label>`;
}

/** A form. `submit` gets its fields; if that fails, the dialog stays and says why. */
export function Dialog({ title, action, submit, close, children }) {
  const [dialog, id, task] = [useRef(), useId(), useTask()];
  useLayoutEffect(() => dialog.current.showModal(), []);
  function submitted(event) {
    event.preventDefault();
    task.start(async () => {
      await submit(Object.fromEntries(new FormData(event.target)));
      dialog.current?.close();
    });
  }
  return html`<dialog ref=${dialog} aria-labelledby=${id} onClose=${close}>
    <form class="stack" onSubmit=${submitted}>
      <h2 id=${id}>${title}</h2>
      ${children}
      <${Failure} error=${task.error} />
      <div class="row end">
        <button type="button" onClick=${() => dialog.current.close()}>Cancel</button>
        <button class="primary" aria-busy=${task.busy}>${action}</button>
      </div>
    </form>
  </dialog>`;
}
