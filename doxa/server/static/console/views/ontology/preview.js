// What applying a draft would do to the claims.
import { html } from "../../../vendor/preact.js";
import { capital, counted, lowered } from "../../lib/words.js";
import { ClaimLine, LINE } from "../../parts/claims.js";

export const EFFECTS = `revision changedCount warnings effects { kind count examples { id after { ${LINE} } } }`;

function whyOutdated(made, text, head) {
  if (!made) return "It is from before you left the editor.";
  if (made.text !== text) return "The text has changed since.";
  return made.revision < head && "The space has changed since.";
}

/** `made` is the dry run, with the `text` that it was for. Of one from an earlier visit, only the `count` is left. */
export function Preview({ made, count, text, head }) {
  const outdated = whyOutdated(made, text, head);
  return html`<section class="card stack tight" aria-label="Preview" aria-live="polite">
    ${
      outdated
        ? html`<h2>Preview <span class="tag warn">outdated</span></h2>
          <p class="quiet">It would have changed ${counted(count, "claim")}. ${outdated} Press Preview again.</p>`
        : html`<${Effects} ...${made} />`
    }
  </section>`;
}

function Effects({ changedCount, warnings, effects }) {
  return html`
    <h2>It would change ${counted(changedCount, "claim")}</h2>
    ${warnings.map((each) => html`<p class="small quiet">${each}</p>`)}
    ${effects.map(
      ({ kind, count, examples }) => html`
      <h3 class="label">${capital(lowered(kind))}: ${counted(count, "claim")}</h3>
      ${examples.map(({ after }) => after && html`<p class="small"><${ClaimLine} claim=${after} /></p>`)}`,
    )}`;
}
