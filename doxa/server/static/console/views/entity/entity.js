// One entity: its timeline or its graph, at a valid time and as known at a revision.
import { html, useState } from "../../../vendor/preact.js";
import { useSpace } from "../../lib/load.js";
import { meanwhile, whole } from "../../lib/route.js";
import { Tabs, useTitle } from "../../parts/controls.js";
import { Empty, Loaded } from "../../parts/states.js";
import { atOf, TrueAt } from "../../parts/time-field.js";
import { Graph } from "./graph.js";
import { KnownAt } from "./known-at.js";
import { Timeline } from "./timeline.js";

const STOPS = 100;
const ENTITY = `entity(name: $id) { id name aliases keys }
  commits(entity: $id, first: $stops) { revision }`;

export function Entity({ view, id, params }) {
  const [stops, setStops] = useState(STOPS);
  const loaded = useSpace("$id: String!, $stops: Int!", ENTITY, { id, stops });
  const revision = whole(params.revision);
  const at = atOf(params);
  useTitle(loaded.data?.entity?.name);
  const tabs = [
    ["Timeline", "entity"],
    ["Graph", "graph"],
    ["Profile", "profile"],
  ].map(([text, each]) => [text, meanwhile(each, id), each === view]);
  return html`<${Loaded} ...${loaded}>${({ entity, commits }) => {
    if (!entity)
      return html`<${Empty} title="There is no such entity">Press <kbd>/</kbd> to find one by part of its name.<//>`;
    const others = [...entity.aliases, ...entity.keys];
    const earlier = commits.length === stops && stops < 10_000 && (() => setStops(stops * 10));
    const marked = revision === null ? null : commits.find((each) => each.revision <= revision)?.revision;
    return html`<div class="stack">
      <div class="heading">
        <div>
          <h1>${entity.name}</h1>
          ${
            others.length > 0 &&
            html`<p class="quiet">Also ${others
              .slice(0, 12)
              .map((each, index) => html`${index > 0 && ", "}<bdi>${each}</bdi>`)}</p>`
          }
        </div>
        <${Tabs} label="How to show it" tabs=${tabs} />
      </div>
      <${KnownAt} entity=${id} stops=${commits.map((each) => each.revision).reverse()} revision=${revision}
        earlier=${earlier} />
      <${view === "graph" ? Graph : Timeline} entity=${id} name=${entity.name} at=${at} revision=${revision}
        marked=${marked} params=${params}>
        <${TrueAt} at=${at} />
      <//>
    </div>`;
  }}<//>`;
}
