// Who said a claim, and in which words.
import { html } from "../../vendor/preact.js";
import { meanwhile } from "../lib/route.js";
import { date, number, period, shortened } from "../lib/words.js";
import { ORIGIN, Origin } from "./texts.js";

const SHOWN = 3;
export const GROUNDS = `evidenceCount evidence(first: ${SHOWN}) {
  id source observedAt quote observation { ${ORIGIN} } }`;
export const EXCERPT = "{ before quote after cutBefore cutAfter }";

/** A statement's source, and the time that it gave. */
export function Says({ source, ending, validFrom, validUntil }) {
  const time = validFrom || validUntil ? period({ validFrom, validUntil }) : "so, with no date";
  return html`<b>${source}</b> <span>says ${ending ? `that it ended at ${date(validUntil)}` : time}</span>`;
}

/** The quote, marked in the `text` around it if there is any. */
export function Excerpt({ text, quote }) {
  if (!text) return quote && html`<blockquote><mark>${quote}</mark></blockquote>`;
  return html`<blockquote>${text.cutBefore && "… "}${text.before}${
    text.quote && html`<mark>${text.quote}</mark>`
  }${text.after}${text.cutAfter && " …"}</blockquote>`;
}

/** A claim's quotes in brief. Its own page has the rest. */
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
