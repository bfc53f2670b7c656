// The graph around the chosen entity as a list, for the keyboard.
import { html, useRef } from "../../../vendor/preact.js";
import { adjust, meanwhile } from "../../lib/route.js";

export function Neighbours({ node, nodes, edges, full, toggle }) {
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
    <p class="small quiet">${
      full ? "The graph is full. Collapse an entity, or centre on one." : "Double-click an entity to expand it."
    }</p>
    <ul>
      ${edges
        .filter((edge) => [edge.source, edge.target].includes(node.id))
        .map((edge) => {
          const other = nodes.find((each) => each.id === (edge.source === node.id ? edge.target : edge.source));
          return html`<li key=${edge.id}>
          ${
            other.url
              ? html`<a href=${other.url}>${other.label}</a>`
              : html`<button class="link" onClick=${() => choose(other.id)}>${other.label}</button>`
          }
          <a class="small quiet" href=${edge.url}>
            ${edge.source === node.id ? edge.label : `← ${edge.label}`}${edge.period && `, ${edge.period}`}
            ${edge.status === "DISPUTED" && html` <span class="tag DISPUTED">disputed</span>`}
          </a>
        </li>`;
        })}
    </ul>
  </aside>`;
}
