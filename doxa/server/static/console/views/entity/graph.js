// The entities around one, opened a step at a time.
import { html, useEffect, useMemo, useRef, useState } from "../../../vendor/preact.js";
import { beat } from "../../lib/live.js";
import { readSpace, useLoad } from "../../lib/load.js";
import { adjust, go, meanwhile } from "../../lib/route.js";
import { theme } from "../../lib/theme.js";
import { counted, number, period, plain, verb } from "../../lib/words.js";
import { IconButton } from "../../parts/icons.js";
import { Empty, Failure } from "../../parts/states.js";
import { whenOf } from "../../parts/time-field.js";

const [PREDICATES, EACH, OPEN, NODES] = [12, 6, 20, 250];
const AROUND = `entity(name: $entity) { id name }
  timelines(entity: $entity, when: $when, first: ${PREDICATES}, perTimeline: ${EACH}) { truncated nodes {
    predicate direction totalCount claims { id subject { id name } object { id name } value status validFrom validUntil } } }`;

/** Nodes and edges. What a hub has beyond its bound is one node that says how many, and leads to them. */
function elements(found) {
  const [nodes, edges] = [new Map(), new Map()];
  const add = (node) => nodes.set(node.id, { ...node, ...nodes.get(node.id) }).get(node.id).id;
  const stub = (from, key, label, url, edge = {}) => {
    const id = add({ id: `${from} ${key}`, label, kind: "more", url });
    edges.set(id, { id: `to ${id}`, source: from, target: id, label: "", url, ...edge });
  };
  for (const [index, { entity, timelines }] of found.entries()) {
    // One that was reached only through another, which has since been closed, goes with it.
    if (!entity || (index > 0 && !nodes.has(entity.id)) || nodes.size > NODES) continue;
    nodes.set(entity.id, { id: entity.id, label: entity.name, kind: index ? "open" : "centre" });
    for (const { predicate, direction, totalCount, claims } of timelines.nodes) {
      for (const claim of claims) {
        const [source, target] = [claim.subject, claim.object].map((end) =>
          add(
            end
              ? { id: end.id, label: end.name, kind: "closed" }
              : { id: `of ${claim.id}`, label: plain(claim.value), kind: "value", url: meanwhile("claim", claim.id) },
          ),
        );
        const edge = {
          id: claim.id,
          source,
          target,
          label: verb(predicate),
          status: claim.status,
          period: period(claim),
        };
        if (!edges.has(claim.id)) edges.set(claim.id, { ...edge, url: meanwhile("claim", claim.id) });
      }
      if (totalCount > claims.length) {
        const url = meanwhile("entity", entity.id, { predicate, direction });
        stub(entity.id, `${direction} ${predicate}`, `${number(totalCount - claims.length)} more`, url, {
          label: verb(predicate),
        });
      }
    }
    if (timelines.truncated) stub(entity.id, "others", "other predicates", meanwhile("entity", entity.id));
  }
  return { nodes: [...nodes.values()], edges: [...edges.values()] };
}

export function Graph({ entity, at, revision, params, children }) {
  const open = (params.open?.split(",") ?? []).slice(0, OPEN);
  const when = whenOf(at);
  const known = useMemo(() => new Map(), [at, revision, beat.use()]);
  async function around(id, signal) {
    if (!known.has(id))
      known.set(id, await readSpace("$entity: String!, $when: When", AROUND, { entity: id, when, revision }, signal));
    return known.get(id);
  }
  const { data, error, retry } = useLoad(
    async (signal) => elements(await Promise.all([entity, ...open].map((id) => around(id, signal)))),
    [entity, open, at, revision],
  );
  const chosen = data?.nodes.find((each) => each.id === params.node) ?? data?.nodes[0];
  const full = open.length >= OPEN || data?.nodes.length > NODES;
  function toggle({ id, kind }) {
    if (kind === "open") adjust({ node: id, open: open.filter((each) => each !== id).join() || null });
    else if (kind === "closed" && !full) adjust({ node: id, open: [...open.filter((each) => each !== id), id].join() });
  }

  const [host, actions, [drawing, setDrawing]] = [useRef(), useRef(), useState()];
  actions.current = { tap: ({ id, url }) => (url ? go(url) : adjust({ node: id })), toggle };
  const library = useLoad(() => import("./drawing.js"), [], false);
  useEffect(() => {
    const made = library.data && new library.data.Drawing(host.current, actions);
    setDrawing(made);
    return () => made?.destroy();
  }, [library.data]);
  useEffect(() => drawing?.paint(), [drawing, theme.use()]);
  useEffect(() => data && drawing?.show(data), [drawing, data]);
  useEffect(() => drawing?.choose(chosen?.id), [drawing, data, chosen?.id]);

  return html`<section class="card chart" aria-label="Graph">
    <div class="row side">
      ${children}
      <div class="joined">
        <${IconButton} name="minus" label="Zoom out" onClick=${() => drawing?.zoom(1 / 1.4)} />
        <${IconButton} name="plus" label="Zoom in" onClick=${() => drawing?.zoom(1.4)} />
        <button onClick=${() => drawing?.fit()}>Fit</button>
      </div>
    </div>
    <${Failure} error=${error ?? library.error} retry=${retry} />
    <div class="graph">
      <div class="canvas">
        <div ref=${host} role="img"
          aria-label=${data && `A graph of ${counted(data.nodes.length, "node")}, which the list beside it follows`} />
        ${
          data &&
          !data.edges.length &&
          html`<${Empty} title="Nothing holds at this time">
          ${at !== "any" && html`<button onClick=${() => adjust({ at: "any" })}>Show all times</button>`}
        <//>`
        }
      </div>
      ${chosen && html`<${Neighbours} node=${chosen} ...${data} full=${full} toggle=${() => toggle(chosen)} />`}
    </div>
  </section>`;
}

/** The same graph for the keyboard. */
function Neighbours({ node, nodes, edges, full, toggle }) {
  const heading = useRef();
  const choose = (id) => (adjust({ node: id }), heading.current.focus());
  return html`<aside class="stack" aria-label="Chosen entity">
    <h2 ref=${heading} tabindex="-1">${node.label}</h2>
    <div class="row">
      ${
        node.kind !== "centre" &&
        html`
        <button class="primary" disabled=${full && node.kind === "closed"}
          onClick=${toggle}>${node.kind === "open" ? "Collapse" : "Expand"}</button>
        <a class="button" href=${meanwhile("graph", node.id)}>Centre</a>`
      }
      <a class="button" href=${meanwhile("entity", node.id)}>Timeline</a>
    </div>
    <p class="small quiet">${full ? "The graph is full. Collapse an entity, or centre on one."
      : "Double-click an entity to expand it."}</p>
    <ul>
      ${edges
        .filter((edge) => [edge.source, edge.target].includes(node.id))
        .map((edge) => {
          const other = nodes.find((each) => each.id === (edge.source === node.id ? edge.target : edge.source));
          return html`<li key=${edge.id}>
          ${other.url ? html`<a href=${other.url}>${other.label}</a>`
            : html`<button class="link" onClick=${() => choose(other.id)}>${other.label}</button>`}
          <a class="small quiet" href=${edge.url}>
            ${edge.source === node.id ? edge.label : `← ${edge.label}`}${edge.period && `, ${edge.period}`}
            ${edge.status === "DISPUTED" && html` <span class="tag DISPUTED">disputed</span>`}
          </a>
        </li>`;
        })}
    </ul>
  </aside>`;
}
