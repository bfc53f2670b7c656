// The support and rebuttal graph: all that bears on a claim, each with a line as thick as its weight.
import { html } from "../../../vendor/preact.js";
import { meanwhile } from "../../lib/route.js";
import { counted, period, score } from "../../lib/words.js";
import { LINE, Wording } from "../../parts/claims.js";
import { Pager } from "../../parts/controls.js";

const [SIZE, PITCH, REACH] = [6, 68, 100];
const PAGE = `first: ${SIZE + 1}, skip: $sides`;
const EDGE = `{ contribution circular reason claim { ${LINE} } observation { source preview(length: 100) } }`;
export const ARGUMENT = `conflicts(${PAGE}) { during { validFrom: from validUntil: until } claim { ${LINE} strength } }
  explain { belief { base support rebuttal rivalry } supporters(${PAGE}) ${EDGE} rebutters(${PAGE}) ${EDGE}
    sources(${PAGE}) { evidenceCount source { name trust untrusted } } }`;

const edge =
  (role) =>
  ({ claim, observation, contribution, circular, reason }) => ({
    claim,
    text: observation && `“${observation.preview}”, from ${observation.source}`,
    note: [`${role} ${score(contribution)}`, circular && "circular", reason].filter(Boolean).join(" · "),
    weight: contribution,
  });

export function Argument({ claim, skip }) {
  const { belief, sources, supporters, rebutters } = claim.explain;
  const voices = sources.map(({ source, evidenceCount }) => ({
    text: source.name,
    note: `Source · ${source.untrusted ? "untrusted"
      : `trust ${score(source.trust)}`} · ${counted(evidenceCount, "statement")}`,
    weight: source.untrusted ? 0 : source.trust,
  }));
  const rivals = claim.conflicts.map(({ claim, during }) => ({
    claim,
    note: `Rival · strength ${score(claim.strength)} · overlaps ${period(during)}`,
    weight: claim.strength,
  }));
  const lists = [voices, supporters.map(edge("Supports by")), rivals, rebutters.map(edge("Rebuts by"))];
  const [pro, contra] = [lists.slice(0, 2), lists.slice(2)].map((side) => side.flatMap((each) => each.slice(0, SIZE)));
  const height = PITCH * Math.max(pro.length, contra.length, 2);
  const sums = {
    "From its sources": belief.base,
    Support: belief.support,
    Rebuttal: belief.rebuttal,
    Rivalry: belief.rivalry,
  };
  return html`<section class="card stack" aria-label="Support and rebuttal">
    <h2>Support and rebuttal</h2>
    <div class="argument">
      <${Side} label="For" nodes=${pro} none="Nothing speaks for it." />
      <${Lines} kind="for" nodes=${pro} height=${height} />
      <div class="verdict">
        <b>${score(claim.strength)}</b><span class="quiet small">strength</span>
        <dl class="small">${Object.entries(sums).map(([name, value]) => value > 0 &&
          html`<dt>${name}</dt><dd>${score(value)}</dd>`)}</dl>
      </div>
      <${Lines} kind="against" nodes=${contra} height=${height} />
      <${Side} label="Against" nodes=${contra} none="Nothing speaks against it." />
    </div>
    <${Pager} name="sides" skip=${skip} size=${SIZE} more=${lists.some((each) => each.length > SIZE)} />
  </section>`;
}

function Side({ label, nodes, none }) {
  return html`<ul class=${label.toLowerCase()} aria-label=${label}>
    ${nodes.map(
      ({ claim, text, note }) => html`<li>
      ${claim ? html`<a class="clip" href=${meanwhile("claim", claim.id)}><${Wording} claim=${claim} /></a>`
        : html`<b class="clip" title=${text}>${text}</b>`}
      <span class="small quiet clip" title=${note}>${note}</span>
    </li>`,
    )}
    ${!nodes.length && html`<li class="none quiet">${none}</li>`}
  </ul>`;
}

function Lines({ kind, nodes, height }) {
  const middle = height / 2;
  return html`<svg class=${kind} width=${REACH} height=${height} aria-hidden="true">
    ${nodes.map(({ weight }, index) => {
      const y = middle + PITCH * (index - (nodes.length - 1) / 2);
      return html`<path d="M0 ${y}C${REACH / 2} ${y} ${REACH / 3} ${middle} ${REACH - 10} ${middle}"
        stroke-width=${1 + 5 * weight} />`;
    })}
    ${nodes.length > 0 &&
      html`<polygon points="${REACH - 12},${middle - 8} ${REACH},${middle} ${REACH - 12},${middle + 8}" />`}
  </svg>`;
}
