// A claim, in one line.
import { html } from "../../vendor/preact.js";
import { meanwhile } from "../lib/route.js";
import { period, score, shortened, statusWord, target, verb } from "../lib/words.js";

export const LINE = "id subject { name } predicate object { name } value context negated status validFrom validUntil";

export function Status({ status }) {
  return html`<span class="tag ${status}">${statusWord(status)}</span>`;
}

export function Wording({ claim }) {
  return html`<b>${claim.subject.name}</b> ${claim.negated && html`<em>not </em>`}<bdi>${verb(claim.predicate)}</bdi
    >${" "}<b>${shortened(target(claim), 200)}</b>${claim.context && html` <bdi>(${claim.context})</bdi>`}`;
}

/** The same as plain text, for a notice or a label. */
export function sentence(claim) {
  const words = [claim.subject.name, claim.negated && "not", verb(claim.predicate), target(claim)];
  return words
    .filter(Boolean)
    .map((each) => shortened(each, 60))
    .join(" ");
}

export function ClaimLine({ claim }) {
  return html`<span class="line">
    <a href=${meanwhile("claim", claim.id)}><${Wording} claim=${claim} /></a>
    <span class="quiet">${period(claim)}</span>
    <${Status} status=${claim.status} />
  </span>`;
}

export function Meter({ label, value }) {
  return html`<span class="meter">
    <span class="quiet">${label}</span>
    <span class="gauge"><i style=${{ width: `${100 * value}%` }} /></span>
    <b>${score(value)}</b>
  </span>`;
}

/** What a commit did to a claim. It needs `before { status validUntil }` and `after`. */
export function changeWord({ kind, before, after }) {
  if (kind === "EVIDENCE") return "New evidence";
  if (kind !== "REVISED") return { ADDED: "Learned", RETRACTED: "Retracted", JOINED: "Joined" }[kind];
  if (after.validUntil && (!before.validUntil || after.validUntil < before.validUntil)) return "Ended";
  if (after.status === before.status) return "Revised";
  const reached = { DISPUTED: "Disputed", CANONICAL: "Canonized" }[after.status];
  const left = { DISPUTED: "Settled", QUARANTINED: "Released", PROVISIONAL: "Confirmed" }[before.status];
  return reached ?? left ?? "Revised";
}
