// What is read of each open entity, and the nodes and edges that it makes.
import { meanwhile } from "../../lib/route.js";
import { number, period, plain, verb } from "../../lib/words.js";

const [PREDICATES, EACH] = [12, 6];
export const NODES = 250;
export const AROUND = `entity(name: $entity) { id name }
  timelines(entity: $entity, when: $when, first: ${PREDICATES}, perTimeline: ${EACH}) { truncated nodes {
    predicate direction totalCount
      claims { id subject { id name } object { id name } value status validFrom validUntil } } }`;

/** What a hub has beyond its bound is one node that says how many, and leads to them. */
export function elements(found) {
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
