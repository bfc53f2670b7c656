// The entities around one, opened a step at a time.
import { html, useEffect, useMemo, useRef, useState } from "../../../vendor/preact.js";
import { beat } from "../../lib/live.js";
import { readSpace, useLoad } from "../../lib/load.js";
import { adjust, go } from "../../lib/route.js";
import { theme } from "../../lib/theme.js";
import { counted } from "../../lib/words.js";
import { IconButton } from "../../parts/icons.js";
import { Empty, Failure } from "../../parts/states.js";
import { whenOf } from "../../parts/time-field.js";
import { AROUND, elements, NODES } from "./elements.js";
import { Neighbours } from "./neighbours.js";

const OPEN = 20;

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
