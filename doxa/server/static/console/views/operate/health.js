// Whether Doxa is well, and what `doxa doctor` finds.
import { html, useEffect } from "../../../vendor/preact.js";
import { call } from "../../lib/api.js";
import { useLoad } from "../../lib/load.js";
import { capital, number } from "../../lib/words.js";
import { Table } from "../../parts/controls.js";
import { Loaded } from "../../parts/states.js";
import { ForOperators } from "./for-operators.js";

const TONES = { ok: "good", degraded: "warn" };
const State = ({ state }) => html`<span class="tag ${TONES[state] ?? "bad"}">${state}</span>`;

export function Health() {
  const health = useLoad((signal) => call("/healthz", { signal }), [], false);
  useEffect(() => {
    const timer = setInterval(health.retry, 5000);
    return () => clearInterval(timer);
  }, []);
  return html`
    <${Loaded} ...${health}>${({
      status,
      version,
      embeddingModel,
      embeddingBacklog = 0,
      extractionBacklog = 0,
      degraded,
    }) => html`
      <dl class="tiles">
        <div class="card"><dt>Status</dt><dd><${State} state=${health.error ? "unavailable" : status} /></dd></div>
        <div class="card"><dt>Version</dt><dd>${version}</dd></div>
        <div class="card"><dt>Embedding model</dt><dd>${embeddingModel?.split("/").at(-1) ?? "None"}</dd></div>
        <div class="card"><dt>Texts to embed</dt><dd>${number(embeddingBacklog ?? 0)}</dd></div>
        <div class="card"><dt>Turns to read for claims</dt><dd>${number(extractionBacklog)}</dd></div>
      </dl>
      ${degraded && html`<p class="small quiet">${degraded}</p>`}`}<//>
    <${ForOperators} tool="The doctor"><${Doctor} /><//>`;
}

function Doctor() {
  const doctor = useLoad((signal) => call("/doctor", { signal }), [], false);
  return html`<section class="card stack" aria-label="Doctor">
      <div class="row side"><h2>Doctor</h2><button onClick=${doctor.retry}>Check again</button></div>
      <${Loaded} data=${doctor.data} error=${doctor.error}>${({
        checks,
      }) => html`<${Table} label="Checks" columns=${["Check", "State", "Found"]}
        rows=${checks.map(({ name, state, found, advice }) => [
          html`<b>${capital(name)}</b>`,
          html`<${State} state=${state} />`,
          html`${found}${advice && html`<br /><span class="quiet">${advice}</span>`}`,
        ])} />`}<//>
    </section>`;
}
