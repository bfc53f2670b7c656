// Recall: an answer, and the hits with the reasons for their rank.
import { html, useLayoutEffect, useRef } from "../../vendor/preact.js";
import { useSpace } from "../lib/load.js";
import { adjust, go, here, href, whole } from "../lib/route.js";
import { capital, date, lowered, period, score } from "../lib/words.js";
import { ClaimLine, LINE, Meter } from "../parts/claims.js";
import { useTitle } from "../parts/controls.js";
import { Empty, Loaded } from "../parts/states.js";
import { atOf, TrueAt, whenOf } from "../parts/time-field.js";

const [SIZE, MOST] = [10, 100];
const DECLARED = "$q: String!, $when: When, $first: Int!, $kinds: [MemoryKind!]";
const RECALL = `recall(query: $q, when: $when, first: $first, kinds: $kinds, trace: false) {
  notice degradedReason period { validFrom: from validUntil: until }
  answer { verdict confidence text }
  hits {
    id score stale summary supersededBy { text } signals { signal value weight contribution }
    claim { ${LINE} subject { id } object { id } } current { ${LINE} } observation { source speaker observedAt }
  } }`;
const LATELY = `commits(first: 4) { changed(first: 3) { ${LINE} subject { id } object { id } } }`;
const KINDS = { "": "Claims and observations", CLAIM: "Claims", OBSERVATION: "Observations" };
const TONES = { HELD: "good", CONTESTED: "warn" };
const helps = (signal) => signal.contribution > 0;

export function Ask({ params }) {
  const [{ q, kind }, at, first] = [params, atOf(params), Math.min(whole(params.first, SIZE), MOST)];
  const loaded = useSpace(DECLARED, RECALL, q ? { q, first, when: whenOf(at), kinds: kind ? [kind] : null } : null);
  const input = useRef();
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
    ${q ? html`<${Loaded} ...${loaded}>${({ recall }) =>
      html`<${Results} ...${recall} first=${first} anytime=${at === "any"} />`}<//>` : html`<${Lately} />`}
  </div>`;
}

function Results({ answer, hits, notice, degradedReason, period: spoken, first, anytime }) {
  const widest = Math.max(...hits.flatMap((hit) => hit.signals.map((each) => Math.abs(each.contribution))));
  const most = Math.max(
    ...hits.map((hit) => hit.signals.filter(helps).reduce((sum, each) => sum + each.contribution, 0)),
  );
  return html`
    ${
      answer.verdict &&
      html`<section class="card answer" aria-label="Answer">
      <p>${answer.text}</p>
      <div class="row">
        <span class="tag ${TONES[answer.verdict]}">${lowered(answer.verdict)}</span>
        <${Meter} label="Confidence" value=${answer.confidence} />
      </div>
    </section>`
    }
    ${spoken && html`<p class="quiet small">The question was taken to speak of this time: ${period(spoken)}.</p>`}
    ${degradedReason && html`<p class="quiet small">${degradedReason}</p>`}
    ${
      hits.length
        ? html`<ol class="card list" aria-label="Hits">${hits.map((hit) =>
          html`<${Hit} key=${hit.id} ...${hit} widest=${widest} most=${most} />`)}</ol>`
        : html`<${Empty} title="Nothing found">
          <p>${notice}</p>
          ${!anytime && html`<div class="row"><button onClick=${() =>
            adjust({ at: "any" })}>Search all times</button></div>`}
        <//>`
    }
    ${hits.length === first && first < MOST &&
      html`<div class="pager"><button onClick=${() => adjust({ first: first + SIZE })}>Show more</button></div>`}
  `;
}

function Entities({ claim: { subject, object } }) {
  return html`<p class="small quiet">
    Timeline of ${[subject, object]
      .filter(Boolean)
      .map(({ id, name }, index) => html`${index > 0 && " · "}<a href=${href("entity", id)}>${name}</a>`)}
  </p>`;
}

function Hit({ claim, observation: heard, summary, stale, current, supersededBy: later, score: total, signals, widest, most }) {
  const helping = signals.filter(helps);
  return html`<li class="hit">
    <div>
      <p class="line">
        ${claim ? html`<${ClaimLine} claim=${claim} />`
          : html`<bdi>${summary}</bdi><span class="tag">observation</span>`}
        ${stale && html`<span class="tag warn">stale</span>`}
      </p>
      ${current.map((now) =>
        html`<p class="instead"><span class="quiet">Now: </span><${ClaimLine} claim=${now} /></p>`)}
      ${later && html`<p class="instead"><span class="quiet">Said later: </span><bdi>${later.text}</bdi></p>`}
      ${
        claim
          ? html`<${Entities} claim=${claim} />`
          : html`<p class="small quiet">From <bdi>${heard.source}</bdi>, ${date(heard.observedAt)}</p>`
      }
    </div>
    <details class="signals">
      <summary title="Score by signal">
        <b>${score(total)}</b>
        <span class="shares">
          ${helping.map(({ signal, contribution }) =>
            html`<i title=${lowered(signal)} style=${{ width: `${(100 * contribution) / most}%` }} />`)}
        </span>
        <span class="small quiet clip">${helping
          .slice(0, 3)
          .map((each) => lowered(each.signal))
          .join(", ")}</span>
      </summary>
      <dl>
        ${signals.map(
          ({ signal, value, weight, contribution }) => html`
          <dt>${capital(lowered(signal))}</dt>
          <dd title="${score(value)} at a weight of ${weight}">
            <span class="gauge ${contribution < 0 ? "against"
              : ""}"><i style=${{ width: `${(100 * Math.abs(contribution)) / widest}%` }} /></span>
            ${score(contribution)}
          </dd>`,
        )}
      </dl>
    </details>
  </li>`;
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
        To add to this memory, <a href=${href("operate", "import")}>import a file</a>, or give it to an agent with${" "}
        <code>doxa connect</code>.
      <//>`;
    }
    return html`<h2 class="label">Changed lately</h2>
      <ol class="card list">
        ${claims.reverse().map((claim) => html`<li><${ClaimLine} claim=${claim} /><${Entities} claim=${claim} /></li>`)}
      </ol>`;
  }}<//>`;
}
