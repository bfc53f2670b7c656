// A claim, in one line.
import { html } from "../../vendor/preact.js";
import { endOf } from "../lib/layout.js";
import { meanwhile } from "../lib/route.js";
import { capital, period, score, shortened, statusWord, target, verb } from "../lib/words.js";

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

const REACHED = { QUARANTINED: "quarantined", DISPUTED: "disputed", CANONICAL: "canonized" };
const LEFT = {
  QUARANTINED: "released",
  DISPUTED: "settled",
  CANONICAL: "decanonized",
  PROVISIONAL: "confirmed",
  SUPPORTED: "weakened",
};

/** What a commit did to a claim. It needs `kind`, and `before` and `after` with the fields of LINE. */
export function changeWord({ kind, before, after }) {
  if (kind === "ADDED") {
    if (before) return before.status === "DEPRECATED" ? "Restored" : "Split off";
    return after.status === "QUARANTINED" ? "Quarantined" : "Learned";
  }
  if (kind !== "REVISED") return { RETRACTED: "Retracted", JOINED: "Joined", EVIDENCE: "Evidence changed" }[kind];
  // A new version that reads like the last has only another successor.
  return capital(differences(before, after).join(", ") || "new successor");
}

/** The ways in which two versions of a claim read differently. */
export function differences(before, after) {
  const differs = (read) => read(before) !== undefined && read(before) !== read(after);
  return [
    (differs((each) => each.subject?.name) || differs((each) => each.object?.name)) && "moved",
    (differs((each) => each.predicate) || differs((each) => each.context)) && "refiled",
    periodWord(before, after),
    before.status !== after.status && (REACHED[after.status] ?? LEFT[before.status]),
  ].filter(Boolean);
}

function periodWord(before, after) {
  if (before.validFrom !== undefined && before.validFrom !== after.validFrom) return "redated";
  if (before.validUntil === after.validUntil) return null;
  if (!after.validUntil) return "reopened";
  return endOf(after) < endOf(before) ? "ended" : "extended";
}
