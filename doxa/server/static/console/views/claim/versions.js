// A claim on both time axes: valid time across, system time down.
import { html } from "../../../vendor/preact.js";
import { covering, endOf, extent, scale, startOf } from "../../lib/layout.js";
import { here } from "../../lib/route.js";
import { moment, period, score, statusWord } from "../../lib/words.js";
import { ticks, Ticks, useWidth } from "../../parts/axis.js";
import { Status } from "../../parts/claims.js";
import { Pager, Table } from "../../parts/controls.js";

const SIZE = 12;
export const VERSIONS = `versionCount history(first: ${SIZE}, skip: $versions) {
  revision recordedAt validFrom validUntil status }
  explain { changes(first: ${SIZE + 1}, skip: $changes) {
    status reason claim { strength } commit { revision agent reason } } }`;

export function Versions({ claim, skips }) {
  const [ruler, width] = useWidth();
  const x = scale(
    extent(
      claim.history.flatMap((each) => [startOf(each), endOf(each)]),
      Date.now(),
    ),
    width,
  );
  const { changes } = claim.explain;
  const rows = changes
    .slice(0, SIZE)
    .map(({ status, reason, claim, commit }) => [
      html`<a href=${here({ revision: commit.revision })}>${commit.revision}</a>`,
      html`${reason}${commit.reason && html`<br /><span class="quiet">${commit.reason}</span>`}`,
      commit.agent,
      html`<${Status} status=${status} />`,
      score(claim.strength),
    ]);
  return html`<section class="card chart versions" aria-label="Versions">
    <h2>Versions</h2>
    <div class="axis">
      <div class="small corner"><b class="axis-name">Known ↓</b><b>True →</b></div>
      <div ref=${ruler} class="plot"><${Ticks} x=${x} /></div>
    </div>
    <div class="rows">
      <div class="plot grid" aria-hidden="true">${ticks(x).map(
        (tick) => html`<i style=${{ left: `${x(tick)}px` }} />`,
      )}</div>
      ${claim.history.map((version) => {
        const { left, width } = covering(x, startOf(version), endOf(version));
        const open = `${version.validFrom ? "" : "open-start"} ${version.validUntil ? "" : "open-end"}`;
        const side = width > 260 ? "inside" : left > x.range()[1] - left - width ? "before" : "after";
        return html`<div class="lane" key=${version.revision}>
          <div class="about"><h3>Revision ${version.revision}</h3><span
            class="small quiet">${moment(version.recordedAt)}</span></div>
          <div class="plot">
            <a class="span ${version.status} ${open}" href=${here({ revision: version.revision })}
              style=${{ left: `${left}px`, width: `${width}px` }}>
              <i class="swatch" /><span
                class=${side}>${period(version)}<small>${statusWord(version.status)}</small></span>
            </a>
          </div>
        </div>`;
      })}
    </div>
    <${Pager} name="versions" skip=${skips.versions} size=${SIZE} total=${claim.versionCount} />
    <${Table} label="What changed it" columns=${["Revision", "What changed it", "By", "Status", "Strength"]}
      rows=${rows} />
    <${Pager} name="changes" skip=${skips.changes} size=${SIZE} more=${changes.length > SIZE} />
  </section>`;
}
