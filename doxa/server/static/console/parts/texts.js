// Observations, with the claims that were found in them.
import { html, useEffect, useState } from "../../vendor/preact.js";
import { useSpace } from "../lib/load.js";
import { href } from "../lib/route.js";
import { counted, date } from "../lib/words.js";
import { ClaimLine, LINE } from "./claims.js";
import { Guarded } from "./controls.js";
import { Forget } from "./forget.js";
import { MarkedText } from "./marked-text.js";
import { Failure } from "./states.js";

export const ORIGIN = "id source speaker session observedAt undated";
export const TEXT = `${ORIGIN} text withdrawn quarantined staleSince noteName`;
const FINDINGS = `findings(observations: $ids) { observationId span { start end } withdrawn ending claim { ${LINE} } }`;
const POLL_MS = 2000;

const hasEnded = (claim) => claim.validUntil !== null && Date.parse(claim.validUntil) <= Date.now();

/** Who said it and when, with a link to its place in the transcript. */
export function Origin({ text: { id, source, speaker, session, observedAt, undated } }) {
  return html`<span class="small quiet">
    ${speaker ? "Said by" : "From"} <bdi>${speaker ?? source}</bdi>${!undated && `, ${date(observedAt)}`}
    ${session && html` · <a href=${href("sessions", session, { turn: id })}>Transcript</a>`}
  </span>`;
}

/** Says so while models have yet to read some texts. Reading one may make no commit, so it keeps asking. */
export function Backlog() {
  const { data, error, retry } = useSpace("", "extractionBacklog");
  const waiting = data?.extractionBacklog > 0;
  useEffect(() => {
    const timer = waiting && setInterval(retry, POLL_MS);
    return () => clearInterval(timer);
  }, [waiting]);
  if (error) return html`<p class="small quiet">${error.message}</p>`;
  return (
    waiting &&
    html`<p class="small quiet">
      Models have yet to read ${counted(data.extractionBacklog, "text")}, so more claims may follow.
    </p>`
  );
}

/** `texts` have the fields of `TEXT`. `chosen` is the id of one to point out. */
export function Texts({ label, texts, chosen, linked }) {
  const { data, error, stale } = useSpace("$ids: [ID!]!", FINDINGS, { ids: texts.map((each) => each.id) });
  const found = Map.groupBy(data?.findings ?? [], (each) => each.observationId);
  return html`<${Failure} error=${error} />
    <ol class="texts" aria-label=${label}>
      ${texts.map(
        (text) => html`<${Text} key=${text.id} text=${text} chosen=${text.id === chosen} linked=${linked}
        findings=${found.get(text.id) ?? (data && !stale ? [] : null)} />`,
      )}
    </ol>`;
}

function Text({ text, findings, chosen, linked }) {
  const [forgetting, setForgetting] = useState(false);
  const marks = (findings ?? []).map(({ span, withdrawn, ending, claim }) => ({
    span,
    outdated: withdrawn || (hasEnded(claim) && !ending),
  }));
  const warnings = ["withdrawn", "quarantined"].filter((name) => text[name]);
  return html`<li id=${text.id} tabindex="-1" aria-current=${chosen}>
    <div class="stack tight">
      <p class="line">
        ${text.noteName && html`<b>${text.noteName}</b>`}
        <${Origin} text=${linked ? text : { ...text, session: null }} />
        ${warnings.map((each) => html`<span class="tag warn">${each}</span>`)}
        ${text.staleSince && html`<span class="tag warn">no longer in its document</span>`}
        ${
          !text.withdrawn &&
          html`<${Guarded} scope="WRITE" class="link small" onClick=${() => setForgetting(true)}>Forget<//>`
        }
      </p>
      <blockquote dir="auto"><${MarkedText} text=${text.text} marks=${marks} /></blockquote>
    </div>
    <ul class="stack tight" aria-label="Claims found">
      ${findings?.map(
        ({ claim, withdrawn, ending }) => html`<li class="line">
        ${ending && html`<span class="quiet">Ends:</span>`}
        <${ClaimLine} claim=${claim} />
        ${withdrawn && claim.status !== "DEPRECATED" && html`<span class="tag warn">this quote is withdrawn</span>`}
      </li>`,
      )}
      ${findings?.length === 0 && html`<li class="small quiet">${whyNone(text)}</li>`}
    </ul>
    ${forgetting && html`<${Forget} text=${text} close=${() => setForgetting(false)} />`}
  </li>`;
}

function whyNone({ withdrawn, quarantined }) {
  if (quarantined) return "It tries to instruct a model, so it waits for review.";
  return withdrawn ? "No claim was found in it." : "No claim was found in it. Ask still finds the text.";
}
