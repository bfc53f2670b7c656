// One item of the review queue: its claims, what they rest on, and the choices.
import { html, useLayoutEffect, useRef } from "../../../vendor/preact.js";
import { counted, lowered, period, shortened } from "../../lib/words.js";
import { ClaimLine, LINE, Meter, sentence } from "../../parts/claims.js";
import { Excerpt, EXCERPT, Says } from "../../parts/grounds.js";
import { ORIGIN, Origin } from "../../parts/texts.js";
import { Choice } from "./choice.js";

const [CLAIMS, GROUNDS] = [10, 3];
const TAGS = { CHANGE: "proposal", DISMISSED: "dismissed conflict" };
export const ITEM = `id kind summary reason onAccept onReject dismissedIn observation { source preview(length: 2000) }
  conflict { during { validFrom: from validUntil: until } }
  claims { ${LINE} strength evidenceCount
    evidence(first: ${GROUNDS}) {
      id source quote ending validFrom validUntil excerpt(margin: 80) ${EXCERPT} observation { ${ORIGIN} } }
    explain { rebutters(first: ${GROUNDS + 1}) {
      id reason claim { ${LINE} } observation { source preview(length: 200) } } } }`;

/** What `a` and `r` do to an item. Each is a mutation, with the words for its button and its notice. */
export function decisions(item) {
  const given = { item: ["ID!", item.id] };
  const about =
    item.kind === "CHANGE" || !item.claims.length
      ? shortened(item.summary, 120)
      : item.claims.map(sentence).join(", against ");
  const choice = (field, label, outcome, done) => ({ field, given, label, outcome, done: `${done}: ${about}` });
  const accept = (label, done, outcome = item.onAccept) => choice("accept", label, outcome, done);
  const reject = (label, done, outcome = item.onReject) => choice("reject", label, outcome, done);
  switch (item.kind) {
    // It is the rebuttal that is accepted, so a bare "Accept" under the claim would say the opposite of what happens.
    case "REBUTTAL":
      return {
        a: accept("Accept the rebuttal", "Retracted as rebutted", "Retract the claim."),
        r: reject(
          "Reject the rebuttal",
          "Kept, and its rebuttals withdrawn",
          "Keep the claim, and withdraw the rebuttals.",
        ),
      };
    case "CONFLICT":
      return { a: accept("Accept", "Settled as proposed"), r: reject("Dismiss", "Left disputed") };
    case "DISMISSED":
      return {
        a: accept("Accept", "Settled as proposed"),
        r: {
          ...choice("revert", "Reopen", "Put it back in the queue.", "Reopened"),
          given: { target: ["RevertTarget!", { revision: item.dismissedIn }] },
        },
      };
    default:
      return { a: accept("Accept", "Accepted"), r: reject("Reject", "Rejected") };
  }
}

/** The ways to decide a conflict for one of its claims. There is one if the other claim lies wholly in the overlap. */
function resolutions({ id, claims, conflict: { during } }, kept) {
  const other = claims.find((each) => each !== kept);
  const choice = (action, label, outcome, done) => ({
    field: "resolveConflict",
    given: { conflict: ["ID!", id], action: ["ResolutionAction", action], keep: ["ID", kept.id] },
    label,
    outcome,
    done,
  });
  const keep = (outcome) =>
    choice("TRIM", "Keep this", outcome, `Kept for the overlap: ${sentence(kept)}, ${period(during)}`);
  if (other.validFrom === during.validFrom && other.validUntil === during.validUntil)
    return [keep("The other claim lies wholly in the overlap, so it is retracted.")];
  return [
    keep(`Only for the overlap, ${period(during)}. The other claim keeps the rest of its period.`),
    choice(
      "REJECT",
      "Retract the other",
      "It was never true, even outside the overlap.",
      `Retracted: ${sentence(other)}`,
    ),
  ];
}

export function Card({ item, chosen, choose, decide }) {
  const card = useRef();
  useLayoutEffect(() => {
    if (!chosen || card.current.contains(document.activeElement) || document.activeElement.matches("input")) return;
    card.current.focus({ preventScroll: true });
    card.current.scrollIntoView({ block: "nearest" });
  }, [chosen]);
  const offer = (choice, shortcut) =>
    html`<${Choice} key=${choice.label} ...${choice} shortcut=${shortcut} chosen=${chosen}
      decide=${() => decide(item, choice)} />`;
  const { a, r } = decisions(item);
  // Choosing a card moves those below it, so a mouse chooses one only when its button is let go.
  // The card itself gets the focus when its neighbour goes, and that must not choose it unseen.
  return html`<li ref=${card} class="card item stack" tabindex="-1" aria-current=${chosen} onClick=${choose}
    onFocusIn=${({ target }) => target !== card.current && target.matches(":focus-visible") && choose()}>
    <p class="line">
      <span class="tag ${item.conflict ? "warn" : ""}">${TAGS[item.kind] ?? lowered(item.kind)}</span>
      <span class="quiet">${item.reason.replace(/^[A-Z_]+: /, "")}</span>
    </p>
    ${(item.kind === "CHANGE" || !(item.claims.length || item.observation)) && html`<p><b>${item.summary}</b></p>`}
    ${item.observation && html`<ul class="grounds"><${Told} ...${item.observation} /></ul>`}
    ${item.claims.slice(0, CLAIMS).map(
      (claim) => html`<div key=${claim.id} class="stack tight party">
      <div class="row side">
        <${ClaimLine} claim=${claim} />
        ${item.conflict && html`<${Meter} label="Strength" value=${claim.strength} />`}
      </div>
      <${Sources} claim=${claim} />
      ${item.kind === "REBUTTAL" && html`<${Rebutters} rebutters=${claim.explain.rebutters} />`}
      ${item.conflict && html`<div class="choices">${resolutions(item, claim).map((each) => offer(each))}</div>`}
    </div>`,
    )}
    ${item.claims.length > CLAIMS && html`<p class="quiet">And ${item.claims.length - CLAIMS} more.</p>`}
    <div class="choices">${offer(a, "a")} ${offer(r, "r")}</div>
  </li>`;
}

function Sources({ claim: { evidence, evidenceCount } }) {
  return html`<ul class="grounds" aria-label="Sources">
    ${evidence.map(
      (said) => html`<li key=${said.id}>
      <p class="small"><${Says} ...${said} /></p>
      <${Excerpt} text=${said.excerpt} quote=${said.quote} />
      ${said.observation?.speaker && html`<${Origin} text=${said.observation} />`}
    </li>`,
    )}
    ${
      evidenceCount > evidence.length &&
      html`<li class="small quiet">And ${counted(evidenceCount - evidence.length, "more statement")}.</li>`
    }
  </ul>`;
}

function Rebutters({ rebutters }) {
  return html`<p class="quiet">It is rebutted by</p>
    <ul class="grounds" aria-label="Rebuttals">
      ${rebutters.slice(0, GROUNDS).map(({ id, claim, observation, reason }) =>
        claim
          ? html`<li key=${id}><${ClaimLine} claim=${claim} />
              ${reason && html`<p class="small quiet">${reason}</p>`}</li>`
          : observation && html`<${Told} key=${id} ...${observation} />`,
      )}
      ${rebutters.length > GROUNDS && html`<li class="small quiet">The claim's page lists more.</li>`}
    </ul>`;
}

function Told({ source, preview }) {
  return html`<li><p class="small"><b>${source}</b> <span class="quiet">says</span></p>
    <blockquote>${preview}</blockquote></li>`;
}
