// What each source said, marked in the text that it came from.
import { html, useState } from "../../../vendor/preact.js";
import { useSpace } from "../../lib/load.js";
import { route, whole } from "../../lib/route.js";
import { lowered } from "../../lib/words.js";
import { Pager } from "../../parts/controls.js";
import { Excerpt, EXCERPT, Says } from "../../parts/grounds.js";
import { Failure } from "../../parts/states.js";
import { ORIGIN, Origin } from "../../parts/texts.js";

const [SIZE, MARGIN] = [10, 240];
export const EVIDENCE = `evidenceCount evidence(first: ${SIZE}, skip: $evidence) {
  id source epistemicType confidence validFrom validUntil observedAt ending withdrawn quarantineReason flags quote
  observation { ${ORIGIN} } excerpt(margin: ${MARGIN}) ${EXCERPT} }`;
const WIDER = `claim(id: $claim) { evidence(first: 1, skip: $index) { id excerpt(margin: $margin) ${EXCERPT} } }`;

export function Evidence({ claim, skip }) {
  return html`<section class="card stack" aria-label="Evidence">
    <h2>Evidence</h2>
    <ol class="stack">
      ${claim.evidence.map(
        (each, at) => html`<${Statement} key=${each.id} ...${each} claim=${claim.id} index=${skip + at} />`,
      )}
    </ol>
    ${!claim.evidence.length && html`<p class="quiet">No statement is left.</p>`}
    <${Pager} name="evidence" skip=${skip} size=${SIZE} total=${claim.evidenceCount} />
  </section>`;
}

function Statement({ claim, index, ...said }) {
  const [margin, widen] = useState(MARGIN);
  const variables = { claim, index, margin, revision: whole(route.get().params.revision) };
  const { data, error } = useSpace(
    "$claim: ID!, $index: Int!, $margin: Int!",
    WIDER,
    margin > MARGIN ? variables : null,
  );
  const text = data?.claim?.evidence.find((each) => each.id === said.id)?.excerpt ?? said.excerpt;
  const warnings = [
    said.withdrawn && "WITHDRAWN",
    said.quarantineReason && `QUARANTINED: ${said.quarantineReason}`,
    ...said.flags,
  ];
  return html`<li class="stack tight ${said.withdrawn ? "withdrawn" : ""}">
    <p class="line">
      <${Says} ...${said} />
      <span class="tag">${lowered(said.epistemicType)}${
        said.confidence !== null && `, ${Math.round(100 * said.confidence)}% sure`
      }</span>
      ${warnings.filter(Boolean).map((each) => html`<span class="tag warn">${lowered(each)}</span>`)}
    </p>
    <${Excerpt} text=${text} quote=${said.quote} />
    <p class="small quiet">
      <${Origin} text=${said.observation ?? { source: said.source, observedAt: said.observedAt }} />${" "}
      ${
        (text?.cutBefore || text?.cutAfter) &&
        html`· <button class="link" onClick=${() => widen(margin * 8)}>Show more of the text</button>`
      }
    </p>
    <${Failure} error=${error} />
  </li>`;
}
