// What an import did with a file's rows, or would do.
import { html } from "../../../../vendor/preact.js";
import { counted, date, number, period, plain, verb } from "../../../lib/words.js";
import { Table } from "../../../parts/controls.js";
import { Message } from "./options.js";

const LISTED = 20;

export function Report({ report, dry, outdated, reverted }) {
  const { snapshot, preview, refused, refusedCount, error } = report;
  return html`
    ${outdated && html`<p><span class="tag warn">outdated</span> The options have changed since this was checked.</p>`}
    <p class="line">
      ${counted(report.rows, "row")}${report.claims != null && `, ${counted(report.claims, "claim")}`}
      ${
        !snapshot &&
        html`
        <span class="tag good">${number(report.added)} ${dry ? "would be added" : "added"}</span>
        ${report.known > 0 && html`<span class="tag">${number(report.known)} already known</span>`}`
      }
      ${refusedCount > 0 && html`<span class="tag bad">${number(refusedCount)} refused</span>`}
      ${report.extracted > 0 && html`<span class="tag">${counted(report.extracted, "claim")} found</span>`}
      ${report.encoding && html`<span class="quiet">read as ${report.encoding}</span>`}
      ${reverted && html`<span class="tag warn">reverted</span>`}
    </p>
    ${snapshot && !error && html`<${Counts} dry=${dry} ...${snapshot} />`}
    ${report.mapping && html`<p class="small quiet">It was read by the mapping that its source's last file left.</p>`}
    ${
      report.skippedColumns?.length > 0 &&
      html`<p class="small quiet">Skipped columns: <bdi>${report.skippedColumns.join(", ")}</bdi></p>`
    }
    ${report.warnings.map((each) => html`<p class="small quiet"><${Message} text=${each} /></p>`)}
    ${preview && html`<${Preview} counts=${snapshot} ...${preview} />`}
    ${dry && !preview && !report.format && report.sample.length > 0 && html`<${Sample} rows=${report.sample} />`}
    ${
      refused.length > 0 &&
      html`<details open=${refused.length <= LISTED}>
      <summary>${
        refusedCount > refused.length ? `The first ${number(refused.length)} refused rows` : "The refused rows"
      }</summary>
      <${Table} label="Refused rows" columns=${["Where", "Why"]}
        rows=${refused.map((each) => [html`<${Place} ...${each} />`, html`<${Message} text=${each.message} />`])} />
    </details>`
    }`;
}

function Place({ line, item, column }) {
  return html`<span class="nowrap">${line ? `Line ${line}` : `Item ${item}`}</span>
    ${column && html`, <bdi>${column}</bdi>`}`;
}

function Counts({ dry, source, date: at, earlierDate, starts, ends, changes, stays }) {
  const tag = (tone, count, planned, done) =>
    html`<span class="tag ${count ? tone : ""}">${number(count)} ${dry ? `would ${planned}` : done}</span>`;
  return html`<p class="line">
    <span>“<bdi>${source}</bdi>” at ${date(at)}${earlierDate && `, compared with ${date(earlierDate)}`}</span>
    ${tag("good", starts, "start", "started")}${tag("bad", ends, "end", "ended")}
    ${tag("warn", changes, "change", "changed")}${tag("", stays, "stay", "stayed")}
  </p>`;
}

function Preview({ counts, starts, ends, changes }) {
  const part = (label, total, columns, rows) =>
    total > 0 &&
    html`<details open=${rows.length <= LISTED}>
      <summary>${label}${total > rows.length && `: the first ${number(rows.length)} of ${number(total)}`}</summary>
      <${Table} label=${label} columns=${["Subject", "Predicate", ...columns]} rows=${rows} />
    </details>`;
  return html`
    ${part(
      "What ends",
      counts.ends,
      ["Was"],
      ends.map((each) => cells(each, each)),
    )}
    ${part(
      "What changes",
      counts.changes,
      ["Was", "Becomes"],
      changes.map(({ before, after }) => cells(after, before, after)),
    )}
    ${part(
      "What starts",
      counts.starts,
      ["Is"],
      starts.map((each) => cells(each, each)),
    )}`;
}

function Sample({ rows }) {
  const claims = rows.map((row) => ({
    ...row,
    subject: row.subject ?? row.subject_key,
    object: row.object ?? row.object_key,
    negated: /^(true|yes|1)$/i.test(row.negated),
    validFrom: row.valid_from?.toString(),
    validUntil: row.valid_until?.toString(),
  }));
  return html`<details open>
    <summary>How its first claims are read</summary>
    <${Table} label="First claims" columns=${["Subject", "Predicate", "Is"]}
      rows=${claims.map((each) => cells(each, each))} />
  </details>`;
}

/** The subject and the predicate of a claim, and then the object or the value of each of its `versions`. */
function cells({ subject, predicate }, ...versions) {
  const targets = versions.map(
    (each) => html`${each.negated && "not "}<bdi>${each.object ?? plain(each.value ?? "…")}</bdi>
      ${(each.validFrom || each.validUntil) && html` <span class="quiet">${period(each)}</span>`}`,
  );
  return [html`<bdi>${subject}</bdi>`, html`<bdi>${verb(String(predicate))}</bdi>`, ...targets];
}
