// Forgetting a claim or a text: in a way that can be undone, or for good.
import { html, useState } from "../../vendor/preact.js";
import { may } from "../lib/api.js";
import { useLoad } from "../lib/load.js";
import { counted, shortened } from "../lib/words.js";
import { commit, mutate, WAITS } from "../lib/write.js";
import { sentence, Wording } from "./claims.js";
import { Dialog, Field } from "./controls.js";
import { Loaded } from "./states.js";

const PREVIEW = "erasure { claims observations sentences examples erasedSentences(first: 5) { text } }";
const erasing = (target) => ({
  label: "Erase it for good",
  help: "It leaves every revision, with all that was derived from it. This cannot be undone.",
  action: "Erase",
  done: "Erased. Backups keep it, and so do the disk's files until `doxa compact`.",
  field: "erase",
  given: { target: ["EraseTarget!", target] },
});

function waysFor(claim, text) {
  if (text) {
    const target = { observation: text.id };
    const withdrawing = { field: "withdraw", given: { target: ["WithdrawTarget!", target] } };
    const help = "The claims that rest on it alone are retracted. The history keeps it.";
    return [
      { label: "Withdraw it", help, action: "Withdraw", done: "The text is withdrawn.", ...withdrawing },
      erasing(target),
    ];
  }
  const given = { claim: ["ID!", claim.id] };
  return [
    {
      label: "It is no longer true",
      help: "It stays true of the past.",
      action: "End",
      done: `Ended: ${sentence(claim)}`,
      field: "end",
      given,
    },
    {
      label: "It was never true",
      help: "The history keeps that it was believed.",
      action: "Retract",
      done: `Retracted: ${sentence(claim)}`,
      field: "retract",
      given,
    },
    erasing({ claim: claim.id }),
  ];
}

/** Give it a `claim` with the fields of `LINE`, or a `text` with `id text`. */
export function Forget({ claim, text, close }) {
  const [ways] = useState(() => waysFor(claim, text));
  const [way, choose] = useState(ways[0]);
  async function submit({ at }) {
    const given = { ...way.given, ...(at?.trim() && { at: ["Time", at.trim()] }) };
    await commit((made) => (made.operation === "PROPOSE" ? WAITS : way.done), way.field, given);
  }
  return html`<${Dialog} title="Forget this" action=${way.action} submit=${submit} close=${close}>
    <p>${claim ? html`<${Wording} claim=${claim} />` : html`<bdi>${shortened(text.text, 200)}</bdi>`}</p>
    ${ways.map((each) => {
      const barred = each.field === "erase" && !may("ADMIN");
      return html`<label class="check option">
        <input type="radio" name="way" checked=${each === way} disabled=${barred} onChange=${() => choose(each)} />
        <span>
          <b>${each.label}</b>
          <span class="small quiet">${barred ? "This needs a key with the scope ADMIN." : each.help}</span>
        </span>
      </label>`;
    })}
    ${way.field === "end" && html`<${Field} label="When it ended" name="at" placeholder="Now, or 2024-03-15" />`}
    ${way.field === "erase" && html`<${ErasurePreview} given=${way.given} />`}
  <//>`;
}

/** The form cannot be sent until the box under the preview is ticked, so nothing is erased unseen. */
function ErasurePreview({ given }) {
  const loaded = useLoad(() => mutate("erase", { ...given, dryRun: ["Boolean!", true] }, PREVIEW), [given]);
  return html`<${Loaded} ...${loaded}>${({ erasure }) => html`<div class="stack tight">
      <p>This erases ${counted(erasure.claims, "claim")}, ${counted(erasure.observations, "text")} and${" "}
        ${counted(erasure.sentences, "sentence")} of texts that stay.</p>
      <ul class="small quiet">
        ${erasure.examples.map((each) => html`<li><bdi>${each}</bdi></li>`)}
        ${erasure.erasedSentences.map(({ text }) => html`<li>“<bdi>${shortened(text, 200)}</bdi>”</li>`)}
      </ul>
    </div>`}<//>
    <label class="check">
      <input type="checkbox" required onClick=${(event) => loaded.data || event.preventDefault()} />
      I know that this cannot be undone
    </label>`;
}
