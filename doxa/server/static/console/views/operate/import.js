// Importing files, by dropping them on the page.
import { html, useEffect, useRef, useState } from "../../../vendor/preact.js";
import { may } from "../../lib/api.js";
import { enqueue, update, uploads } from "../../lib/uploads.js";
import { counted, number } from "../../lib/words.js";
import { commit, complain } from "../../lib/write.js";
import { Field, Guarded, Table } from "../../parts/controls.js";
import { Failure } from "../../parts/states.js";

const LISTED = 20;

export function Import({ space }) {
  const [form, [over, setOver]] = [useRef(), useState(false)];
  const options = () =>
    [...new FormData(form.current)]
      .flatMap(([name, value]) =>
        (["column", "default", "ignoreColumn"].includes(name) ? value.split(";") : [value]).map((each) => [
          name,
          each.trim(),
        ]),
      )
      .filter(([, value]) => value);
  function take(files) {
    for (const file of files) {
      uploads.set([{ file, space }, ...uploads.get()]);
      enqueue(uploads.get()[0], options());
    }
  }
  useEffect(() => {
    const listening = new AbortController();
    const hear = (type, then) =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer.types.includes("Files")) return;
          event.preventDefault();
          setOver(type === "dragover");
          then?.(event.dataTransfer.files);
        },
        listening,
      );
    hear("dragover");
    hear("dragleave");
    hear("drop", take);
    return () => listening.abort();
  }, []);

  const choice = (label, name, values) => html`<label class="field"><span>${label}</span>
    <select name=${name}>${Object.entries(values).map(([value, text]) =>
      html`<option value=${value}>${text}</option>`)}</select></label>`;
  const flag = (label, name) =>
    html`<label class="check"><input type="checkbox" name=${name} value="true" />${label}</label>`;
  return html`
    <label class="drop ${over ? "over" : ""}">
      <input type="file" multiple disabled=${!may("WRITE")}
        onChange=${({ target }) => (take([...target.files]), (target.value = ""))} />
      <b>${may("WRITE")
        ? html`Drop files here to import them into “<bdi>${space}</bdi>”, or choose some`
        : "Importing needs a key with the scope WRITE"}</b>
      <span class="quiet">Claims in CSV, xlsx, JSON or RDF; chat exports, transcripts and notes</span>
      <span class="small quiet">A table has the columns <code>subject</code>, <code>predicate</code>, <code>object</code> and, if you like, <code>valid_from</code> and <code>valid_until</code>.</span>
    </label>
    <form ref=${form} class="stack" onSubmit=${(event) => event.preventDefault()}>
      <div class="row">${flag("Dry run: only check it", "dryRun")}${flag("Untrusted: hold it for review", "untrusted")}</div>
      <details>
        <summary>How to read it</summary>
        <div class="pairs">
          <${Field} label="Source" name="source" placeholder="The file's name" />
          ${choice("Dates such as 03/04/2024", "dateOrder", { "": "Refuse if unclear", dmy: "Day first", mdy: "Month first" })}
          ${choice("Decimal mark", "decimal", { "": "Refuse if unclear", point: "Point", comma: "Comma" })}
          <${Field} label="Columns under other names" name="column" placeholder="subject=Name; object=Town" />
          <${Field} label="Defaults" name="default" placeholder="predicate=livesIn" />
          <${Field} label="Columns to ignore" name="ignoreColumn" placeholder="Notes; Desk" />
          <${Field} label="Sheet" name="sheet" />
          <${Field} label="Encoding" name="encoding" placeholder="As its bytes show" />
          <${Field} label="Format" name="format" placeholder="As its name and content show" />
          <${Field} label="The user's name in a chat" name="user" />
          ${choice("An end names", "untilInclusive", { "": "When it no longer holds", true: "The last day that it holds" })}
        </div>
      </details>
    </form>
    ${uploads
      .use()
      .filter((each) => each.space === space)
      .map((upload) => html`<${Outcome} upload=${upload} options=${options} />`)}`;
}

function Outcome({ upload, options }) {
  const { file, busy, error, report, dry, undone } = upload;
  const again = () =>
    enqueue(
      upload,
      options().filter(([name]) => !(dry && report && name === "dryRun")),
    );
  const revert = () =>
    commit(`The import of ${file.name} is reverted.`, "revert", {
      target: ["RevertTarget!", { importId: report.importId }],
    }).then(() => update(upload, { undone: true }), complain);
  const failure = error ?? (report?.error && { code: report.error.extensions?.code, message: report.error.message });
  return html`<section class="card stack tight" aria-label=${file.name} aria-live="polite">
    <div class="row side">
      <h2>${file.name}</h2>
      <div class="row">
        ${!busy && (dry || failure || undone || report.refusedCount > 0) &&
          html`<button onClick=${again}>${dry && report ? "Import it" : "Try again"}</button>`}
        ${report?.importId && report.added > 0 && !dry && !undone &&
          html`<${Guarded} scope="WRITE" onClick=${revert}>Revert<//>`}
      </div>
    </div>
    ${busy && html`<p class="loading" aria-busy="true">${dry ? "Checking…" : "Importing…"}</p>`}
    <${Failure} error=${failure} />
    ${
      report &&
      html`
      <p class="line">
        ${counted(report.rows, "row")}
        <span class="tag good">${number(report.added)} ${dry ? "would be added" : "added"}</span>
        ${report.known > 0 && html`<span class="tag">${number(report.known)} already known</span>`}
        ${report.refusedCount > 0 && html`<span class="tag bad">${number(report.refusedCount)} refused</span>`}
        ${report.extracted > 0 && html`<span class="tag">${counted(report.extracted, "claim")} found</span>`}
        ${report.encoding && html`<span class="quiet">read as ${report.encoding}</span>`}
        ${undone && html`<span class="tag warn">reverted</span>`}
      </p>
      ${report.warnings.map((each) => html`<p class="small quiet">${each}</p>`)}
      ${
        report.refused.length > 0 &&
        html`<details open=${report.refused.length <= LISTED}>
        <summary>${report.refusedCount > report.refused.length
          ? `The first ${number(report.refused.length)} refused rows` : "The refused rows"}</summary>
        <${Table} label="Refused rows" columns=${["Where", "Why"]}
          rows=${report.refused.map(({ line, item, message }) =>
            [html`<span class="nowrap">${line ? `Line ${line}` : `Item ${item}`}</span>`, message])} />
      </details>`
      }`
    }
  </section>`;
}
