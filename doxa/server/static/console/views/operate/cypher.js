// Read-only Cypher, and the named inspections.
import { html, useEffect, useState } from "../../../vendor/preact.js";
import { graphql } from "../../lib/api.js";
import { useLoad } from "../../lib/load.js";
import { adjust } from "../../lib/route.js";
import { counted, plain, shortened } from "../../lib/words.js";
import { Table } from "../../parts/controls.js";
import { Editor } from "../../parts/editor.js";
import { Empty, Failure } from "../../parts/states.js";
import { ForOperators } from "./for-operators.js";
import { Parameter, valueOf } from "./parameters.js";

const ROWS = 200;
const INSPECTIONS = "{ inspections { name description statement } }";
const CYPHER = `query ($statement: String!, $parameters: JSON) {
  cypher(statement: $statement, parameters: $parameters, maxRows: ${ROWS}) { columns rows truncated } }`;

export const Cypher = (props) => html`<${ForOperators} tool="Cypher"><${Query} ...${props} /><//>`;

function Query({ space, params }) {
  const { data, error } = useLoad((signal) => graphql(INSPECTIONS, {}, signal), [], false);
  const named = data?.inspections.find((each) => each.name === params.named);
  const statement = params.statement ?? named?.statement ?? "";
  const names = [...new Set([...statement.matchAll(/\$(\w+)/g)].map(([, name]) => name))].filter(
    (name) => name !== "space",
  );
  const typed = (name) => params[`$${name}`] ?? "";
  const parameters = { space, ...Object.fromEntries(names.map((name) => [name, valueOf(typed(name))])) };
  const query = { statement, parameters };
  // Each run takes the place of the one before, even if that is still under way.
  const [sent, setSent] = useState({ count: 0 });
  const run = () => statement.trim() && setSent({ query, count: sent.count + 1 });
  const result = useLoad(sent.query && ((signal) => graphql(CYPHER, sent.query, signal)), [sent.count], false);
  const busy = Boolean(sent.query) && result.stale;
  const outdated = JSON.stringify(sent.query) !== JSON.stringify(query);
  // A link may carry any statement, so only Doxa's own run by themselves.
  useEffect(
    () => void (named && params.statement === undefined && !names.length && run()),
    [named, params.statement === undefined],
  );

  return html`
    <form class="card stack" onSubmit=${(event) => (event.preventDefault(), run())}>
      <div class="row">
        <div class="joined" role="group" aria-label="Inspections">
          ${data?.inspections.map(
            ({ name, description }) => html`
            <button type="button" title=${description} aria-pressed=${name === named?.name}
              onClick=${() => adjust({ named: name, statement: null })}>${name}</button>`,
          )}
        </div>
        <span class="small quiet">${named?.description ?? "Choose an inspection, or write your own."}</span>
      </div>
      <${Editor} language="cypher" label="Cypher" text=${statement}
        change=${(statement) => adjust({ statement, named: null })} submit=${run} />
      ${
        names.length > 0 &&
        html`<div class="row parameters">${names.map(
          (name) => html`
        <${Parameter} key=${name} name=${name} typed=${typed(name)}
          change=${(text) => adjust({ [`$${name}`]: text })} />`,
        )}</div>`
      }
      <div class="row">
        <button class="primary" disabled=${!statement.trim()} aria-busy=${busy}>Run</button>
        <span class="small quiet"><kbd>Ctrl</kbd> <kbd>Enter</kbd> runs it. It can only read,
          and sees all spaces: <code>$space</code> names this one.</span>
      </div>
    </form>
    <${Failure} error=${(!busy && result.error) || error} />
    ${
      !busy &&
      result.data &&
      html`
      ${
        outdated &&
        html`<p class="line" role="status"><span class="tag warn">outdated</span>
        The statement or a parameter has changed since this ran.</p>`
      }
      <${Rows} ...${result.data.cypher} />`
    }`;
}

function Rows({ columns, rows, truncated }) {
  if (!rows.length) return html`<${Empty} title="No rows" />`;
  const cell = (value) => (value === null ? html`<span class="quiet">null</span>` : shortened(plain(value), 2000));
  return html`<section class="card stack">
    <p class="small quiet"
      role="status">${truncated ? `The first ${rows.length} rows. There are more.` : counted(rows.length, "row")}</p>
    <${Table} label="Rows" columns=${columns} rows=${rows.map((row) => row.map(cell))} />
  </section>`;
}
