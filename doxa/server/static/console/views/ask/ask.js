// Recall: an answer, and the hits with the reasons for their rank.
import { html, useLayoutEffect, useRef } from "../../../vendor/preact.js";
import { useSpace } from "../../lib/load.js";
import { adjust, go, here, href, whole } from "../../lib/route.js";
import { period } from "../../lib/words.js";
import { ClaimLine, LINE } from "../../parts/claims.js";
import { useTitle } from "../../parts/controls.js";
import { Empty, Loaded } from "../../parts/states.js";
import { atOf, TrueAt, whenOf } from "../../parts/time-field.js";
import { ANSWER, Answer } from "./answer.js";
import { Entities, HITS, Hits } from "./hits.js";

const [SIZE, MOST] = [10, 100];
const DECLARED = "$q: String!, $when: When, $first: Int!, $kinds: [MemoryKind!]";
const RECALL = `recall(query: $q, when: $when, first: $first, kinds: $kinds, trace: false) {
  notice degradedReason period { validFrom: from validUntil: until }
  ${ANSWER} ${HITS} }`;
const LATELY = `commits(first: 4) { changed(first: 3) { ${LINE} subject { id } object { id } } }`;
const KINDS = { "": "Claims and observations", CLAIM: "Claims", OBSERVATION: "Observations" };

export function Ask({ params }) {
  const [{ q, kind }, at, first] = [params, atOf(params), Math.min(whole(params.first, SIZE), MOST)];
  const loaded = useSpace(DECLARED, RECALL, q ? { q, first, when: whenOf(at), kinds: kind ? [kind] : null } : null);
  // While more hits load, the first ones stay. But one question's answer never stands under another.
  const [input, answered, asked] = [useRef(), useRef(), JSON.stringify([q, at, kind])];
  if (!loaded.stale) answered.current = asked;
  const pending = answered.current !== asked;
  useTitle(q || "Ask");
  useLayoutEffect(() => {
    input.current.value = q ?? "";
    if (!q) input.current.focus();
  }, [q]);
  function submitted(event) {
    event.preventDefault();
    go(here({ q: input.current.value.trim(), first: null }));
  }
  return html`<div class="stack reading">
    <form class="ask" role="search" onSubmit=${submitted}>
      <div class="row">
        <input ref=${input} type="search" aria-label="Question" placeholder="Ask in your own words" />
        <button class="primary" aria-busy=${Boolean(q) && loaded.stale}>Ask</button>
      </div>
      <div class="row side small">
        <${TrueAt} at=${at} />
        <select aria-label="What to search" value=${kind ?? ""}
          onChange=${({ target }) => adjust({ kind: target.value || null })}>
          ${Object.entries(KINDS).map(([value, text]) => html`<option value=${value}>${text}</option>`)}
        </select>
      </div>
    </form>
    ${
      q
        ? html`<${Loaded} ...${loaded} data=${pending ? null : loaded.data} error=${!loaded.stale && loaded.error}>${({
            recall,
          }) => html`<${Results} ...${recall} first=${first} anytime=${at === "any"} />`}<//>`
        : html`<${Lately} />`
    }
  </div>`;
}

function Results({ answer, hits, notice, degradedReason, period: spoken, first, anytime }) {
  return html`
    ${(answer.verdict || hits.length > 0) && html`<${Answer} answer=${answer} hits=${hits} />`}
    ${spoken && html`<p class="quiet small">The question was taken to speak of this time: ${period(spoken)}.</p>`}
    ${degradedReason && html`<p class="quiet small">${degradedReason}</p>`}
    ${
      hits.length
        ? html`<${Hits} hits=${hits} />`
        : html`<${Empty} title="Nothing found">
          <p>${notice}</p>
          ${
            !anytime &&
            html`<div class="row"><button onClick=${() => adjust({ at: "any" })}>Search all times</button></div>`
          }
        <//>`
    }
    ${
      hits.length === first &&
      first < MOST &&
      html`<div class="pager"><button onClick=${() => adjust({ first: first + SIZE })}>Show more</button></div>`
    }
  `;
}

function Lately() {
  return html`<${Loaded} ...${useSpace("", LATELY)}>${({ commits }) => {
    const claims = [
      ...new Map(
        commits
          .toReversed()
          .flatMap((each) => each.changed)
          .map((each) => [each.id, each]),
      ).values(),
    ];
    if (!claims.length) {
      return html`<${Empty}
        title=${commits.length > 1 ? "Ask a question, or find an entity" : "Nothing is claimed here yet"}>
        To add to this memory, <a href=${href("add")}>type something in</a>,${" "}
        <a href=${href("operate", "import")}>import a file</a>, or give it to an agent with <code>doxa connect</code>.
      <//>`;
    }
    return html`<h2 class="label">Changed lately</h2>
      <ol class="card list">
        ${claims.reverse().map((claim) => html`<li><${ClaimLine} claim=${claim} /><${Entities} claim=${claim} /></li>`)}
      </ol>`;
  }}<//>`;
}
