// The space's ontology: its documents, and what Doxa makes of them.
import { html } from "../../../vendor/preact.js";
import { useSpace } from "../../lib/load.js";
import { adjust, go, here } from "../../lib/route.js";
import { Table, Tabs, useTitle } from "../../parts/controls.js";
import { Empty, Loaded } from "../../parts/states.js";
import { Document, drafts } from "./document.js";
import { Edit } from "./edit.js";
import { History } from "./history.js";
import { OpenFile } from "./open-file.js";

const TABS = { edit: "Edit", properties: "Properties", history: "History" };
const LISTED = 200;

export function Ontology({ space, params }) {
  const loaded = useSpace("", "ontologies { name }");
  const drafted = drafts.useNames(space);
  const tab = Object.hasOwn(TABS, params.tab) ? params.tab : "edit";
  useTitle("Ontology");
  const tabs = Object.entries(TABS).map(([each, text]) => [
    text,
    here({ tab: each, skip: null, version: null }),
    each === tab,
  ]);
  return html`<${Loaded} ...${loaded}>${({ ontologies }) => {
    const names = [...new Set([...ontologies.map((each) => each.name), ...drafted])];
    const name = params.document || (names[0] ?? "main");
    const open = (document) => document && go(here({ document, skip: null, version: null }));
    return html`<div class="stack">
      <div class="heading">
        <h1>Ontology</h1>
        ${
          tab !== "properties" &&
          html`<div class="row">
          <label class="check">Document
            <select value=${name} onChange=${({ target }) => open(target.value)}>
              ${[...new Set([...names, name])].map(
                (each) =>
                  html`<option key=${each} value=${each}>${each}${drafted.includes(each) && " (draft)"}</option>`,
              )}
            </select>
          </label>
          <form class="joined"
            onSubmit=${(event) => (
              event.preventDefault(),
              open(event.target.title.value.trim()),
              event.target.reset()
            )}>
            <input name="title" class="time" aria-label="The name of another document" placeholder="Another name"
              autocomplete="off" required />
            <button>Open</button>
          </form>
          <${OpenFile} space=${space} names=${names} drafted=${drafted} />
        </div>`
        }
      </div>
      <${Tabs} label="Ontology" tabs=${tabs} />
      ${
        tab === "properties"
          ? html`<${Properties} filter=${params.filter ?? ""} />`
          : html`<${Document} key=${name} View=${tab === "edit" ? Edit : History} space=${space} name=${name}
              params=${params} />`
      }
    </div>`;
  }}<//>`;
}

function Properties({ filter }) {
  const fits = ({ name, behaviours }) =>
    [name, ...behaviours].some((each) => each.toLowerCase().includes(filter.toLowerCase()));
  return html`<section class="card stack">
    <div class="row side">
      <input type="search" aria-label="Filter" placeholder="Filter by name or behaviour" value=${filter}
        onInput=${({ target }) => adjust({ filter: target.value || null })} />
      <span class="small quiet">The built-in properties, and those of this space's documents</span>
    </div>
    <${Loaded} ...${useSpace("", "properties { name behaviours }")}>${({ properties }) => {
      const found = properties.filter(fits);
      const rows = found
        .slice(0, LISTED)
        .map(({ name, behaviours }) => [
          html`<code>${name}</code>`,
          behaviours.length
            ? html`<span class="line">${behaviours.map((each) => html`<span class="tag">${each}</span>`)}</span>`
            : html`<span class="quiet">Many values at once</span>`,
        ]);
      if (!found.length) return html`<${Empty} title="No property fits" />`;
      return html`<${Table} label="Properties" columns=${["Property", "Behaviours"]} rows=${rows} />
        ${found.length > LISTED && html`<p class="quiet">And ${found.length - LISTED} more. Filter to find them.</p>`}`;
    }}<//>
  </section>`;
}
