// What an edit does to the behaviours of properties.
import { html } from "../../../vendor/preact.js";

const LISTED = 200;
const isPhrasing = ([, , text]) => / says \w+: /.test(text);

export function Behaviours({ added, removed }) {
  const lines = [...added.map((each) => ["added", "+", each]), ...removed.map((each) => ["removed", "−", each])];
  lines.sort((a, b) => isPhrasing(a) - isPhrasing(b));
  return html`<ul class="behaviours small" tabindex="0">
    ${lines.slice(0, LISTED).map(([kind, sign, text]) => html`<li class=${kind}><b>${sign}</b>${text}</li>`)}
    ${lines.length > LISTED && html`<li class="quiet">And ${lines.length - LISTED} more.</li>`}
    ${!lines.length && html`<li class="quiet">No behaviour changes.</li>`}
  </ul>`;
}
