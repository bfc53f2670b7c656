// Who said a claim and in which words, in brief. The claim's own page has the rest.
import { html } from "../../vendor/preact.js";
import { meanwhile } from "../lib/route.js";
import { number, shortened } from "../lib/words.js";
import { ORIGIN, Origin } from "./texts.js";

const SHOWN = 3;
export const GROUNDS = `evidenceCount evidence(first: ${SHOWN}) { id source observedAt quote observation { ${ORIGIN} } }`;

export function Grounds({ claim: { id, evidence, evidenceCount } }) {
  const more = evidenceCount - evidence.length;
  // One quote can make two statements, such as that something began in a year and that it holds now.
  const distinct = new Map(
    evidence.map((each) => [JSON.stringify([each.observation?.id ?? each.id, each.quote]), each]),
  );
  return html`<ul class="small" aria-label="Evidence">
    ${[...distinct.values()].map(
      (each) => html`<li key=${each.id}>
      ${each.quote && html`“<bdi>${shortened(each.quote, 240)}</bdi>” `}<${Origin} text=${each.observation ?? each} />
    </li>`,
    )}
    ${more > 0 && html`<li><a href=${meanwhile("claim", id)}>and ${number(more)} more</a></li>`}
  </ul>`;
}
