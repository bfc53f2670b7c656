// The operator's tools.
import { html } from "../../../vendor/preact.js";
import { link } from "../../lib/live.js";
import { href } from "../../lib/route.js";
import { theme } from "../../lib/theme.js";
import { Tabs, useTitle } from "../../parts/controls.js";
import { NoSpace } from "../spaces.js";
import { Cypher } from "./cypher.js";
import { Health } from "./health.js";
import { Import } from "./import.js";
import { Log } from "./log.js";
import { Runs } from "./runs.js";

const GraphiQL = () => html`<iframe key=${theme.use()} class="card graphiql" title="GraphiQL" src="/graphql" />`;
const TOOLS = new Map([
  ["health", ["Health", Health]],
  ["log", ["Log", Log]],
  ["runs", ["Consolidation", Runs]],
  ["import", ["Import", Import]],
  ["cypher", ["Cypher", Cypher]],
  ["graphiql", ["GraphiQL", GraphiQL]],
]);

export function Operate({ space, id, params }) {
  const chosen = TOOLS.has(id) ? id : "health";
  const [title, Tool] = TOOLS.get(chosen);
  const missing = !link.use().found && [Log, Runs].includes(Tool);
  useTitle(title);
  return html`<div class="stack">
    <h1>Operate</h1>
    <${Tabs} label="Tools" tabs=${[...TOOLS].map(([each, [text]]) => [text, href("operate", each), each === chosen])} />
    <${missing ? NoSpace : Tool} space=${space} params=${params} />
  </div>`;
}
