// Consolidation: its runs, and what each did.
import { html, useEffect } from "../../../vendor/preact.js";
import { useSpace, useTask } from "../../lib/load.js";
import { adjust, here, href, whole } from "../../lib/route.js";
import { capital, lowered, moment } from "../../lib/words.js";
import { commit, complain, mutate } from "../../lib/write.js";
import { Guarded, Pager, Table } from "../../parts/controls.js";
import { Empty, Failure, Loaded } from "../../parts/states.js";

const SIZE = 10;
const RUNS = `runs(first: ${SIZE + 1}, skip: $skip) { id state trigger queuedAt }`;
const REPORT = "state revision steps { step read applied queued held dropped notes } items { step fate summary why }";
const TONES = { DONE: "good", HELD: "warn", FAILED: "bad" };
const State = ({ state }) => html`<span class="tag ${TONES[state]}">${lowered(state)}</span>`;

export function Runs({ params }) {
  const skip = whole(params.skip, 0);
  const loaded = useSpace("$skip: Int!", RUNS, { skip });
  const task = useTask();
  // A run changes its state without a commit.
  useEffect(() => {
    const timer = setInterval(loaded.retry, 3000);
    return () => clearInterval(timer);
  }, []);
  const start = (dryRun) => () =>
    task.start(async () => {
      const run = await mutate("consolidate", { dryRun: ["Boolean!", dryRun] }, dryRun ? REPORT : "id");
      adjust({ run: run.id, skip: null });
      loaded.retry();
      return dryRun && run;
    });
  return html`
    <div class="row side">
      <p>While Doxa is idle it summarises what was said and proposes repairs. A run can be rolled back.</p>
      <div class="row">
        <${Guarded} scope="REVIEW" aria-busy=${task.busy} onClick=${start(true)}>Dry run<//>
        <${Guarded} scope="REVIEW" class="primary" aria-busy=${task.busy} onClick=${start(false)}>Consolidate now<//>
      </div>
    </div>
    <${Failure} error=${task.error} />
    ${task.busy && html`<p class="loading" aria-busy="true">Running…</p>`}
    <${Loaded} ...${loaded}>${({ runs }) => {
      const trial = !params.run && task.data;
      const chosen =
        !trial && (runs.find((each) => each.id === params.run) ?? (params.run ? { id: params.run } : runs[0]));
      if (!trial && !chosen)
        return html`<${Empty} title="There has been no run yet">A dry run shows what one would do.<//>`;
      return html`<div class="columns flipped">
        <nav class="card stack tight" aria-label="Runs">
          ${!runs.length && html`<p class="quiet">There has been no run yet.</p>`}
          ${runs.slice(0, SIZE).map(
            ({ id, state, trigger, queuedAt }) => html`
            <a class="choice row side" href=${here({ run: id })} aria-current=${id === chosen.id}>
              <span class="small">${moment(queuedAt)}<br /><span
                class="quiet">${trigger === "DEMAND" ? "on demand" : lowered(trigger)}</span></span>
              <${State} state=${state} />
            </a>`,
          )}
          <${Pager} name="skip" skip=${skip} size=${SIZE} more=${runs.length > SIZE} also=${{ run: null }} />
        </nav>
        ${
          trial
            ? html`<${Report} ...${trial} />`
            : html`<${Stored} key=${`${chosen.id} ${chosen.state}`} id=${chosen.id} />`
        }
      </div>`;
    }}<//>`;
}

function Stored({ id }) {
  return html`<${Loaded} ...${useSpace("$id: ID!", `run(id: $id) { ${REPORT} }`, { id })}>${({ run }) =>
    run ? html`<${Report} id=${id} ...${run} />` : html`<${Empty} title="There is no such run" />`}<//>`;
}

function Report({ id, state, revision, steps, items }) {
  const rollBack = () => commit("The run is rolled back.", "rollBackRun", { run: ["ID!", id] }).catch(complain);
  const counts = ["read", "applied", "queued", "held", "dropped"];
  return html`<section class="card stack" aria-label="Run">
    <div class="row side">
      <p class="line">
        <${State} state=${state} />
        ${id && revision && html`<a href=${href("operate", "log", { commit: revision })}>Revision ${revision}</a>`}
        ${
          id &&
          steps.some((each) => each.queued) &&
          html`<a href=${href("review", null, { kind: "CHANGE" })}>Review its proposals</a>`
        }
      </p>
      ${id && revision && state !== "ROLLED_BACK" && html`<${Guarded} scope="REVIEW" onClick=${rollBack}>Roll back<//>`}
    </div>
    ${
      steps.length > 0 &&
      html`<${Table} label="Steps" columns=${["Step", ...counts.map(capital), "Notes"]} rows=${steps.map((each) => [
        capital(lowered(each.step)),
        ...counts.map((count) => each[count] || html`<span class="quiet">–</span>`),
        each.notes.join(" "),
      ])} />`
    }
    ${items.map(
      ({ fate, summary, why }) =>
        html`<p><span class="tag">${lowered(fate)}</span> <bdi>${summary}</bdi> <span class="quiet">${why}</span></p>`,
    )}
  </section>`;
}
