// Asks before a document is removed or restored, and does that only to the version that was there when it asked.
import { html, useState } from "../../../vendor/preact.js";
import { Refusal } from "../../lib/api.js";
import { refresh } from "../../lib/live.js";
import { adjust } from "../../lib/route.js";
import { commit } from "../../lib/write.js";
import { Dialog } from "../../parts/controls.js";
import { Difference } from "../../parts/editor.js";
import { readStored } from "./document.js";

/** `field` is the mutation, `given` its other arguments, and `done` what to say afterwards. */
export function Confirm({ name, stored, field, given, done, children, ...dialog }) {
  const [seen, see] = useState(stored);
  const [missed, setMissed] = useState(null);
  async function submit() {
    try {
      await commit(done, field, { ...given, name: ["String!", name], baseRevision: ["Int", seen.revision] });
    } catch (error) {
      const now = error.code === "CONFLICT" ? await readStored(name) : seen;
      if (now.revision === seen.revision) throw error;
      setMissed({ original: seen.text ?? "", text: now.text ?? "" });
      see(now);
      refresh();
      const advice = `Look at that change, and press ${dialog.action} again if you still want to.`;
      throw new Refusal("CONFLICT", `Nothing was done, since it changed at revision ${now.revision}. ${advice}`);
    }
    adjust({ document: name });
  }
  return html`<${Dialog} ...${dialog} submit=${submit}>
    ${children}
    ${missed && html`<h3>Changed meanwhile</h3><${Difference} language="turtle" label="Their change" ...${missed} />`}
  <//>`;
}
