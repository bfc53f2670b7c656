// One file that was dropped: what became of it, and its options for another attempt.
import { html, useRef } from "../../../../vendor/preact.js";
import { fetchSample, linesOf, replace, send, update } from "../../../lib/uploads.js";
import { Guarded } from "../../../parts/controls.js";
import { Failure } from "../../../parts/states.js";
import { Columns } from "./columns.js";
import { Fields, HowToRead, Message, OPTIONS, reveal } from "./options.js";
import { Report } from "./report.js";

const BESIDE_COLUMNS = ["source", "snapshot"];

export function Upload({ upload, reverted }) {
  const { file, name, busy, error, report, dry, options, sent, table } = upload;
  const picker = useRef();
  const form = { options, change: (options) => update(upload, { options }) };
  const outdated = options !== sent;
  const needsPreview = Boolean(options.snapshot) && !(report?.preview && !outdated);
  // A button that is busy stays enabled, so that it keeps the focus. A double click on Preview must not also apply.
  const act = (work) => ({
    scope: "WRITE",
    "aria-busy": Boolean(busy),
    onClick: ({ detail: clicks }) => upload.busy || clicks > 1 || work(),
  });
  function picked({ target }) {
    const [corrected] = target.files;
    target.value = "";
    if (corrected) replace(upload, corrected);
  }
  const snapshotAction = needsPreview ? "Preview the snapshot" : "Apply the snapshot";
  const action = options.snapshot ? snapshotAction : !dry && (report || error) ? "Import again" : "Import it";
  return html`<section class="card stack" aria-label=${name}>
    <h2><bdi>${name}</bdi></h2>
    ${file.name !== name && html`<p class="small quiet">As corrected in <bdi>${file.name}</bdi>.</p>`}
    ${
      table &&
      html`
      <${Columns} table=${table} ...${form} />
      <div class="pairs"><${Fields} names=${BESIDE_COLUMNS} ...${form} /></div>
      <p class="small quiet">If the file is all that its source says, give the day of the export as its snapshot
        date. What a later snapshot lacks then ends.</p>`
    }
    <div class="stack tight" aria-live="polite">
      ${busy && html`<p class="loading" aria-busy="true">${busy}</p>`}
      ${error && html`<${Refused} upload=${upload} act=${act} />`}
      ${report && html`<${Report} report=${report} dry=${dry} outdated=${dry && outdated} reverted=${reverted} />`}
    </div>
    <${HowToRead} without=${["dryRun", ...(table ? BESIDE_COLUMNS : [])]} ...${form} />
    <div class="row">
      <${Guarded} class=${dry || !report ? "primary" : ""} ...${act(() => send(upload, needsPreview))}>${action}<//>
      ${
        !options.snapshot &&
        html`<${Guarded} name="dryRun"
        ...${act(() => send(upload, true))}>${OPTIONS.dryRun.label}<//>`
      }
      ${
        !table &&
        (!report || report.claims != null) &&
        html`<${Guarded}
        ...${act(() => fetchSample(upload))}>Choose columns<//>`
      }
      <${Guarded} ...${act(() => picker.current.click())}>Choose a corrected file<//>
      <input ref=${picker} type="file" hidden onChange=${picked} />
    </div>
  </section>`;
}

/** An error, with the ways to go on that the server offers. */
function Refused({ upload, act }) {
  const { error, options, sent, dry } = upload;
  const { summary, note, choices = [], confirm } = error.details ?? {};
  const text = summary ? `${summary}\nNothing was stored. ${note}` : error.message;
  function choose({ parameter, values }, button) {
    if (!values.length) return reveal(button, parameter);
    const kept = OPTIONS[parameter].list ? linesOf(options[parameter]) : [];
    update(upload, { options: { ...options, [parameter]: [...kept, ...values].join("\n") } });
    send(upload, dry || Boolean(options.snapshot));
  }
  const named = ({ parameter, values }) => {
    const { label, flag } = OPTIONS[parameter];
    return flag ? label : values.length ? html`${label}: <bdi>${values.join(", ")}</bdi>` : `${label}…`;
  };
  return html`
    <${Failure} error=${{ code: error.code, message: html`<${Message} text=${text} />` }} />
    ${choices.map(
      (choice) => html`<p class="row way-on">
      <${Guarded} scope="WRITE" onClick=${({ currentTarget }) => choose(choice, currentTarget)}>
        <span>${named(choice)}</span><//>
      <span>${choice.meaning}</span>
    </p>`,
    )}
    ${
      confirm &&
      options === sent &&
      html`<p><${Guarded} ...${act(() => send(upload, false, { yes: "true" }))}>${OPTIONS.yes.label}<//></p>`
    }`;
}
