// The support and rebuttal graph: all that bears on a claim, each with a line as thick as its weight.
import { html } from "../../../vendor/preact.js";
import { useLoad } from "../../lib/load.js";
import { meanwhile } from "../../lib/route.js";
import { capital, counted, period, score } from "../../lib/words.js";
import { LINE, sentence, Wording } from "../../parts/claims.js";
import { Pager } from "../../parts/controls.js";
import { Failure } from "../../parts/states.js";
import { EDGE, readGrounds } from "./grounds.js";

const [SIZE, PITCH, REACH] = [6, 68, 100];
const PAGE = `first: ${SIZE + 1}, skip: $sides`;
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

/**
 * Each node, followed by what bears on it. A claim's grounds are listed only once, at the level where it is nearest.
 */
function withGrounds(sides, root, grounds) {
  const opened = new Set([root]);
  const trees = sides.map((nodes) => nodes.map((node) => ({ ...node, depth: 0, path: [root] })));
  const waiting = trees.flat();
  for (const node of waiting) {
    const id = node.claim?.id;
    const { edges = [], more } = (!opened.has(id) && grounds?.get(id)) || {};
    if (node.path.includes(id)) node.remark = "closes a circle";
    else if (opened.has(id) && grounds?.get(id)?.edges.length) node.remark = "also shown elsewhere";
    else if (more) node.remark = "open it for more";
    opened.add(id);
    node.below = edges.map((each) => ({
      ...edge(`${each.rebuts ? "Rebuts" : "Supports"} “${sentence(node.claim)}” by`)(each),
      tone: each.rebuts ? "against" : "for",
      depth: node.depth + 1,
      path: [...node.path, id],
    }));
    waiting.push(...node.below);
  }
  const flatten = (node) => [node, ...node.below.flatMap(flatten)];
  return trees.map((nodes) => nodes.flatMap(flatten));
}

export function Argument({ claim, skip, revision }) {
  const { belief, sources, supporters, rebutters } = claim.explain;
  const voices = sources.map(({ source, evidenceCount }) => ({
    text: source.name,
    note: `Source · ${
      source.untrusted ? "untrusted" : `trust ${score(source.trust)}`
    } · ${counted(evidenceCount, "statement")}`,
    weight: source.untrusted ? 0 : source.trust,
  }));
  const rivals = claim.conflicts.map(({ claim, during }) => ({
    claim,
    note: `Rival · strength ${score(claim.strength)} · overlaps ${period(during)}`,
    weight: claim.strength,
  }));
  const lists = [voices, supporters.map(edge("Supports by")), rivals, rebutters.map(edge("Rebuts by"))];
  const sides = [lists.slice(0, 2), lists.slice(2)].map((side) => side.flatMap((each) => each.slice(0, SIZE)));
  const ids = sides.flat().flatMap((each) => each.claim?.id ?? []);
  const grounds = useLoad((signal) => readGrounds(claim.id, ids, revision, signal), [claim.id, ids, revision]);
  const [pro, contra] = withGrounds(sides, claim.id, grounds.stale ? null : grounds.data);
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
        <dl class="small">${Object.entries(sums).map(
          ([name, value]) => value > 0 && html`<dt>${name}</dt><dd>${score(value)}</dd>`,
        )}</dl>
      </div>
      <${Lines} kind="against" nodes=${contra} height=${height} />
      <${Side} label="Against" nodes=${contra} none="Nothing speaks against it." />
    </div>
    <${Failure} error=${grounds.error} retry=${grounds.retry} />
    <${Pager} name="sides" skip=${skip} size=${SIZE} more=${lists.some((each) => each.length > SIZE)} />
  </section>`;
}

function Side({ label, nodes, none }) {
  // How far it is to the node that one bears on, past the rows between them.
  const rise = (at) =>
    `${PITCH * (at - 1 - nodes.slice(0, at).findLastIndex((each) => each.depth < nodes[at].depth))}px`;
  return html`<ul class=${label.toLowerCase()} aria-label=${label}>
    ${nodes.map(
      ({ claim, text, note, remark, tone, depth }, index) => html`<li class=${depth ? `deeper ${tone}` : ""}
      aria-level=${depth + 1} style=${{ "--depth": depth, "--rise": rise(index) }}>
      ${
        claim
          ? html`<a class="clip" href=${meanwhile("claim", claim.id)}><${Wording} claim=${claim} /></a>`
          : html`<b class="clip" title=${text}>${text}</b>`
      }
      <span class="small quiet clip" title=${note}>${remark && html`<em>${capital(remark)}</em> · `}${note}</span>
    </li>`,
    )}
    ${!nodes.length && html`<li class="none quiet">${none}</li>`}
  </ul>`;
}

function Lines({ kind, nodes, height }) {
  const middle = height / 2;
  return html`<svg class=${kind} width=${REACH} height=${height} aria-hidden="true">
    ${nodes.map(({ weight, depth }, index) => {
      if (depth) return null;
      const y = middle + PITCH * (index - (nodes.length - 1) / 2);
      return html`<path d="M0 ${y}C${REACH / 2} ${y} ${REACH / 3} ${middle} ${REACH - 10} ${middle}"
        stroke-width=${1 + 5 * weight} />`;
    })}
    ${
      nodes.length > 0 &&
      html`<polygon points="${REACH - 12},${middle - 8} ${REACH},${middle} ${REACH - 12},${middle + 8}" />`
    }
  </svg>`;
}
