// Cytoscape, kept in step with a list of nodes and edges.
import { cytoscape } from "../../../vendor/cytoscape.js";
import { shortened } from "../../lib/words.js";

const PADDING = 20;

export class Drawing {
  constructor(container, actions) {
    this.container = container;
    this.cy = cytoscape({ container, minZoom: 0.15, maxZoom: 2.5, autounselectify: true, boxSelectionEnabled: false });
    this.cy.on("tap", "node, edge", ({ target }) => actions.current.tap(target.data()));
    this.cy.on("dbltap", "node", ({ target }) => actions.current.toggle(target.data()));
    this.cy.on("mouseover mouseout", "node, edge", ({ type }) =>
      container.classList.toggle("pointing", type === "mouseover"),
    );
  }

  /** A canvas knows no CSS variables, so the theme's colours are read off an element. */
  paint() {
    const [ink, quiet, card, rule, link, warn, good, known] = "ink quiet card edge link warn good known"
      .split(" ")
      .map((name) => {
        this.container.style.color = `var(--${name})`;
        return getComputedStyle(this.container).color;
      });
    const text = {
      "font-family": "Inter, system-ui, sans-serif",
      "min-zoomed-font-size": 5,
      "text-background-color": card,
      "text-background-opacity": 0.9,
      "text-background-padding": 2,
    };
    const line = (colour) => ({ "line-color": colour, "target-arrow-color": colour });
    this.cy.style(
      Object.entries({
        node: {
          ...text,
          label: (node) => shortened(node.data("label"), 28),
          color: ink,
          "font-size": 13,
          "text-valign": "bottom",
          "text-margin-y": 5,
          width: 18,
          height: 18,
          "background-color": card,
          "border-width": 2.5,
          "border-color": link,
        },
        'node[kind = "open"]': { "background-color": link, width: 22, height: 22 },
        'node[kind = "centre"]': {
          "background-color": ink,
          "border-color": ink,
          width: 30,
          height: 30,
          "font-size": 15,
          "font-weight": 600,
        },
        'node[kind = "value"]': { shape: "round-rectangle", width: 12, height: 12, "border-color": rule },
        'node[kind = "more"]': {
          "border-style": "dashed",
          "border-color": quiet,
          "border-width": 1.5,
          color: link,
          width: 26,
          height: 26,
        },
        "node.above": { "text-valign": "top", "text-margin-y": -5 },
        "node.chosen": {
          "underlay-color": known,
          "underlay-opacity": 0.25,
          "underlay-padding": 7,
          "underlay-shape": "ellipse",
        },
        edge: {
          ...text,
          ...line(rule),
          label: (edge) => shortened(edge.data("label"), 22),
          color: quiet,
          "font-size": 11,
          "text-rotation": "autorotate",
          "text-background-opacity": 1,
          width: 1.5,
          "curve-style": "bezier",
          "target-arrow-shape": "triangle",
          "arrow-scale": 0.9,
        },
        "edge[!status]": { "line-style": "dotted", "target-arrow-shape": "none" },
        'edge[status = "DISPUTED"]': { ...line(warn), color: warn, "line-style": "dashed" },
        'edge[status = "SUPPORTED"], edge[status = "CANONICAL"]': line(good),
        'edge[status = "CANONICAL"]': { width: 3 },
      }).map(([selector, style]) => ({ selector, style })),
    );
  }

  show({ nodes, edges }) {
    const { cy } = this;
    const wanted = new Map([...nodes, ...edges].map((each) => [each.id, each]));
    const moved = (old, now) =>
      old.isEdge() && (old.data("source") !== now.source || old.data("target") !== now.target);
    cy.elements()
      .filter((each) => !wanted.has(each.id()) || moved(each, wanted.get(each.id())))
      .remove();
    const settled = cy.nodes();
    for (const data of wanted.values()) {
      const found = cy.getElementById(data.id);
      if (found.length) found.data(data);
      else cy.add({ data: { ...data } });
    }
    const added = cy.nodes().difference(settled);
    if (!added.length) return;
    if (nodes.some((each) => each.kind === "open")) this.#spread(settled, added);
    else this.#ring();
    this.fit();
  }

  /** Around the centre in the order of their predicates, at alternating distances when there are many. */
  #ring() {
    const [centre, ...others] = this.cy
      .nodes()
      .sort((a, b) => (b.data("kind") === "centre") - (a.data("kind") === "centre"))
      .toArray();
    const stretch = Math.min(1.7, this.cy.width() / this.cy.height());
    centre.position({ x: 0, y: 0 });
    for (const [index, node] of others.entries()) {
      const angle = (2 * Math.PI * (index + 0.3)) / others.length;
      const radius = Math.max(150, others.length * 8) * (others.length > 12 && index % 2 ? 1.35 : 1);
      node.position({ x: stretch * radius * Math.sin(angle), y: -radius * Math.cos(angle) });
      node.toggleClass("above", Math.cos(angle) > 0.2);
    }
  }

  #spread(settled, added) {
    for (const [index, node] of added.toArray().entries()) {
      const { x, y } = node.neighborhood("node").intersection(settled)[0]?.position() ?? { x: 0, y: 0 };
      node.position({ x: 1.4 * x + 40 * Math.cos(index * 2.4), y: 1.4 * y + 40 * Math.sin(index * 2.4) });
    }
    const options = {
      quality: "proof",
      animate: false,
      fit: false,
      nodeDimensionsIncludeLabels: true,
      idealEdgeLength: 110,
      nodeRepulsion: 9000,
    };
    this.cy.layout({ name: "fcose", randomize: !settled.length, ...options }).run();
  }

  choose(id) {
    this.cy
      .nodes()
      .removeClass("chosen")
      .filter((each) => each.id() === id)
      .addClass("chosen");
  }

  zoom(factor) {
    this.cy.zoom({
      level: this.cy.zoom() * factor,
      renderedPosition: { x: this.cy.width() / 2, y: this.cy.height() / 2 },
    });
  }

  fit() {
    this.cy.resize().fit(PADDING);
    if (this.cy.zoom() > 1.1) this.cy.zoom(1.1).center();
  }

  destroy() {
    this.cy.destroy();
  }
}
