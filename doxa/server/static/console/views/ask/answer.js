// The answer to a question and what it rests on, or that there is none.
import { html } from "../../../vendor/preact.js";
import { lowered } from "../../lib/words.js";
import { ClaimLine, LINE, Meter } from "../../parts/claims.js";
import { GROUNDS, Grounds } from "../../parts/grounds.js";
import { Origin } from "../../parts/texts.js";

const CLAIMS = `{ ${LINE} ${GROUNDS} }`;
export const QUOTATION = "{ observationId speaker observedAt text sentence }";
export const ANSWER = `answer { verdict confidence text grounds ${CLAIMS} conflicts ${CLAIMS}
  quotation ${QUOTATION} earlier ${QUOTATION} }`;
const TONES = { HELD: "good", CONTESTED: "warn" };

/** `hits` are those of the same recall. */
export function Answer({ answer, hits }) {
  if (!answer.verdict) {
    return html`<section class="card answer" aria-label="Answer">
      <p>Doxa does not know.</p>
      <span class="quiet">What follows is only related to the question. None of it was taken as the answer.</span>
    </section>`;
  }
  const quoted = (each) => html`<${Quotation} ...${each} hits=${hits} />`;
  const grounded = (claim) => html`<${ClaimLine} claim=${claim} /><${Grounds} claim=${claim} />`;
  const parts = [
    ["It rests on", answer.quotation ? [quoted(answer.quotation)] : answer.grounds.map(grounded)],
    ["Against it", answer.conflicts.map(grounded)],
    ["It replaces", answer.earlier.map(quoted)],
  ];
  return html`<section class="card answer" aria-label="Answer">
    <p>${answer.text}</p>
    <div class="row">
      <span class="tag ${TONES[answer.verdict]}">${lowered(answer.verdict)}</span>
      <${Meter} label="Confidence" value=${answer.confidence} />
    </div>
    ${parts.map(
      ([title, items]) =>
        items.length > 0 &&
        html`<h2 class="label">${title}</h2>
      <ul class="stack tight" aria-label=${title}>${items.map((each) => html`<li>${each}</li>`)}</ul>`,
    )}
  </section>`;
}

/** A sentence, with the words that answer the question marked. If it is from one of `hits`, its session is known. */
export function Quotation({ observationId, speaker, observedAt, text, sentence, hits }) {
  const at = sentence.indexOf(text);
  const heard = hits.find((hit) => hit.id === observationId)?.observation;
  const marked =
    at < 0 ? sentence : [sentence.slice(0, at), html`<mark>${text}</mark>`, sentence.slice(at + text.length)];
  return html`“<bdi>${marked}</bdi>”${" "}
    <${Origin} text=${heard ?? { speaker, source: "a text", observedAt }} />`;
}
