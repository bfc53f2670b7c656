// Saying that a claim was true, and that something else is true now.
import { html } from "../../../vendor/preact.js";
import { shortened, target } from "../../lib/words.js";
import { commit } from "../../lib/write.js";
import { Wording } from "../../parts/claims.js";
import { Dialog, Field } from "../../parts/controls.js";
import { forClaim, saying, valueOf } from "./actions.js";

export const Supersede = forClaim(({ claim, close }) => {
  async function submit({ instead, at }) {
    const to = claim.object ? { object: instead.trim() } : { value: valueOf(instead, claim.value) };
    const given = { claim: ["ID!", claim.id], kind: ["AmendKind!", "CHANGED"], to: ["Amendment!", to] };
    await commit(saying("Replaced", claim), "amend", { ...given, at: ["Time", at.trim() || null] });
  }
  return html`<${Dialog} title="It has changed" action="Change" submit=${submit} close=${close}>
    <p>“<${Wording} claim=${claim} />” stays true of the past, and ends when the new claim starts.</p>
    <div class="pairs">
      <${Field} label="In place of ${shortened(target(claim), 40)}" name="instead" required />
      <${Field} label="Since" name="at" placeholder="Now, or 2024-03-15" />
    </div>
  <//>`;
});
