// The hits of a recall: what in each is outdated and by what, and the reasons for its rank.
import { html } from "../../../vendor/preact.js";
import { href } from "../../lib/route.js";
import { capital, lowered, score, shortened } from "../../lib/words.js";
import { ClaimLine, LINE } from "../../parts/claims.js";
import { ORIGIN, Origin } from "../../parts/texts.js";
import { QUOTATION, Quotation } from "./answer.js";

export const HITS = `hits {
  id score stale summary outdatedSpans { start end } supersededBy ${QUOTATION}
  signals { signal value weight contribution } claim { ${LINE} subject { id } object { id } } current { ${LINE} }
  observation { text ${ORIGIN} } }`;
const helps = (signal) => signal.contribution > 0;

export function Entities({ claim: { subject, object } }) {
  return html`<p class="small quiet">
    Timeline of ${[subject, object]
      .filter(Boolean)
      .map(({ id, name }, index) => html`${index > 0 && " · "}<a href=${href("entity", id)}>${name}</a>`)}
  </p>`;
}

export function Hits({ hits }) {
  const widest = Math.max(...hits.flatMap((hit) => hit.signals.map((each) => Math.abs(each.contribution))));
  const most = Math.max(
    ...hits.map((hit) => hit.signals.filter(helps).reduce((sum, each) => sum + each.contribution, 0)),
  );
  return html`<ol class="card list" aria-label="Hits">
    ${hits.map(
      (hit) => html`<li key=${hit.id} class="hit">
      <${Found} ...${hit} hits=${hits} /><${Signals} ...${hit} widest=${widest} most=${most} />
    </li>`,
    )}
  </ol>`;
}

function Found({ claim, observation: heard, summary, stale, current, supersededBy, outdatedSpans, hits }) {
  return html`<div>
    <p class="line">
      ${claim ? html`<${ClaimLine} claim=${claim} />` : html`<bdi>${summary}</bdi><span class="tag">observation</span>`}
      ${stale && html`<span class="tag warn">stale</span>`}
    </p>
    ${
      heard &&
      outdatedSpans.map(
        ({ start, end }) => html`<p class="instead">
      <span class="quiet">Outdated: </span>
      <s><bdi>${shortened([...heard.text].slice(start, end).join(""), 240)}</bdi></s>
    </p>`,
      )
    }
    ${current.map((now) => html`<p class="instead"><span class="quiet">Now: </span><${ClaimLine} claim=${now} /></p>`)}
    ${
      supersededBy &&
      html`<p class="instead">
      <span class="quiet">Said later: </span><${Quotation} ...${supersededBy} hits=${hits} />
    </p>`
    }
    ${claim ? html`<${Entities} claim=${claim} />` : html`<${Origin} text=${heard} />`}
  </div>`;
}

function Signals({ score: total, signals, widest, most }) {
  const helping = signals.filter(helps);
  return html`<details class="signals">
    <summary title="Score by signal">
      <b>${score(total)}</b>
      <span class="shares">
        ${helping.map(
          ({ signal, contribution }) =>
            html`<i title=${lowered(signal)} style=${{ width: `${(100 * contribution) / most}%` }} />`,
        )}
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
          <span class="gauge ${
            contribution < 0 ? "against" : ""
          }"><i style=${{ width: `${(100 * Math.abs(contribution)) / widest}%` }} /></span>
          ${score(contribution)}
        </dd>`,
      )}
    </dl>
  </details>`;
}
