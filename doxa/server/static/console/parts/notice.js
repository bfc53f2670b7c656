// Says what a write did.
import { html, useEffect } from "../../vendor/preact.js";
import { useKeys } from "../lib/keys.js";
import { notice } from "../lib/write.js";

const SHOWN_MS = 12_000;

export function Notice() {
  const shown = notice.use();
  useKeys({ u: ({ repeat }) => !repeat && notice.get()?.undo && notice.get().undo() });
  useEffect(() => {
    const stays = shown?.pending || shown?.failed || shown?.warnings?.length;
    const timer = shown && !stays && setTimeout(() => notice.set(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return html`<div role="status">
    ${
      shown &&
      html`<div class="notice ${shown.failed ? "failed" : ""}">
      <div><p>${shown.text}</p>${shown.warnings?.map((each) => html`<p class="small">${each}</p>`)}</div>
      ${shown.undo && !shown.pending && html`<button onClick=${shown.undo}>Undo <kbd>u</kbd></button>`}
      <button aria-label="Dismiss" onClick=${() => notice.set(null)}>×</button>
    </div>`
    }
  </div>`;
}
