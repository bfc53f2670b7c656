// When someone has changed a document since its draft began: what they changed, and the ways to go on.
import { html } from "../../../vendor/preact.js";
import { Difference } from "../../parts/editor.js";
import { merged } from "./merge.js";

/** `goOn` gets the text to go on with, which then counts as an edit of `stored`. */
export function Overtaken({ draft: { text, base }, stored, goOn }) {
  const [original, removed] = [base.text ?? "", stored.text === null];
  const happened = removed ? "removed" : base.text === null ? "created" : "changed";
  return html`<section class="card stack overtaken" aria-label="Changed meanwhile">
    <p role="alert"><b>This document was ${happened} at revision ${stored.revision}, after you began your draft.</b>
      ${" "}Your draft is kept below, and has not been applied.</p>
    ${
      !removed &&
      html`<${Difference} language="turtle" label="Their change"
      original=${original} text=${stored.text} />`
    }
    <div class="row">
      ${
        !removed &&
        html`<button class="primary"
        onClick=${() => goOn(merged(original, text, stored.text))}>Merge it into my draft</button>`
      }
      <button onClick=${() => goOn(text)}>Keep only my draft</button>
      <span class="small quiet">Nothing is applied yet, and every version stays in the history.</span>
    </div>
  </section>`;
}
