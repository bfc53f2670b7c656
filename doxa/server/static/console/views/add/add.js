// Adding to a memory by typing, and seeing what Doxa made of it.
import { html } from "../../../vendor/preact.js";
import { link } from "../../lib/live.js";
import { href } from "../../lib/route.js";
import { Tabs, useTitle } from "../../parts/controls.js";
import { Added } from "./added.js";
import { Fact } from "./fact.js";
import { Note } from "./note.js";
import { Talk } from "./talk.js";

const KINDS = new Map([
  ["talk", ["Talk", Talk]],
  ["fact", ["A fact", Fact]],
  ["note", ["A note", Note]],
]);

export function Add({ params }) {
  const chosen = KINDS.has(params.kind) ? params.kind : "talk";
  const [, Form] = KINDS.get(chosen);
  const tabs = [...KINDS].map(([kind, [text]]) => [text, href("add", null, { kind }), kind === chosen]);
  useTitle("Add");
  return html`<div class="stack reading">
    <div class="heading"><h1>Add</h1><a href=${href("operate", "import")}>Import a file instead</a></div>
    <${Tabs} label="What to add" tabs=${tabs} />
    <${Form} />
    ${link.use().found && html`<${Added} />`}
  </div>`;
}
