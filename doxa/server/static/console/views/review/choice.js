// One way to decide a review item, with what a dry run says that it would do.
import { html } from "../../../vendor/preact.js";
import { may } from "../../lib/api.js";
import { endOf, startOf } from "../../lib/layout.js";
import { useLoad, useSettled } from "../../lib/load.js";
import { counted, period } from "../../lib/words.js";
import { mutate } from "../../lib/write.js";
import { LINE, Wording } from "../../parts/claims.js";
import { Guarded } from "../../parts/controls.js";

const [EXAMPLES, REST_MS] = [5, 150];
const EFFECTS = `warnings changedCount
  effects(examples: ${EXAMPLES}) { count examples { id kind before { ${LINE} } after { ${LINE} } } }`;

export function Choice({ label, outcome, field, given, shortcut, chosen, decide }) {
  // A dry run takes the space's lock, so it is made only for the card that the reviewer has stopped at.
  const settled = useSettled(chosen, REST_MS);
  const dryRun = () => mutate(field, { ...given, dryRun: ["Boolean!", true] }, EFFECTS);
  const { data, error } = useLoad(chosen && settled && may("REVIEW") && dryRun, [field, given]);
  return html`<div role="group" aria-label=${label}>
    <${Guarded} scope="REVIEW" class=${chosen && shortcut === "a" ? "primary" : ""} onClick=${decide}>
      ${label} ${shortcut && html`<kbd aria-hidden="true">${shortcut}</kbd>`}
    <//>
    <div class="small">
      <p class="quiet">${outcome}</p>
      ${data && html`<${Effects} ...${data} />`}
      ${error && error.code !== "NOT_FOUND" && html`<p>${error.message}</p>`}
    </div>
  </div>`;
}

/** What would become of a claim, in words. Null if it would go on holding as it does. */
function effect({ kind, before, after }) {
  const said = (verb, claim, when = period(claim)) => html`${verb} <${Wording} claim=${claim} />, ${when}`;
  if (kind === "RETRACTED") return said("Retracts", before ?? after);
  if (kind === "JOINED") return said("Joins", before ?? after, `which is then ${period(after)}`);
  if (kind === "ADDED") return said("Adds", after);
  if (before.validFrom !== after.validFrom || before.validUntil !== after.validUntil) {
    const verb = endOf(after) < endOf(before) ? "Ends" : startOf(after) > startOf(before) ? "Shortens" : "Extends";
    return said(verb, after, `${period(before)} → ${period(after)}`);
  }
  return after.status === "DISPUTED" && before.status !== "DISPUTED" ? said("Disputes", after) : null;
}

function Effects({ effects, changedCount, warnings }) {
  const changes = new Map(effects.flatMap(({ examples }) => examples.map((each) => [each.id, each])));
  const told = [...changes.values()].map(effect).filter(Boolean);
  const partial = effects.some(({ count, examples }) => count > examples.length);
  return html`<ul aria-label="What it would do">
    ${told.map((each) => html`<li>${each}</li>`)}
    ${
      partial
        ? html`<li>It changes ${counted(changedCount, "claim")} in all.</li>`
        : !told.length && html`<li>No claim would end.</li>`
    }
    ${warnings.map((each) => html`<li>${each}</li>`)}
  </ul>`;
}
