// An entity's claims along valid time, a row for each predicate.
import { html, useRef } from "../../../vendor/preact.js";
import { endOf, extent, scale, startOf, within } from "../../lib/layout.js";
import { useSpace } from "../../lib/load.js";
import { adjust, here, whole } from "../../lib/route.js";
import { date, instant, statusWord, typed } from "../../lib/words.js";
import { ticks, Ticks, useWidth } from "../../parts/axis.js";
import { Pager } from "../../parts/controls.js";
import { IconButton } from "../../parts/icons.js";
import { Empty, Loaded } from "../../parts/states.js";
import { Row } from "./row.js";

const [ROWS, EACH, FOCUSED, MOST, DAY] = [20, 12, 100, 1000, 86_400_000];
const STATUSES = ["PROVISIONAL", "SUPPORTED", "CANONICAL", "DISPUTED", "QUARANTINED", "DEPRECATED"];
const DECLARED = "$entity: String!, $when: When, $predicate: String, $direction: Direction!, $each: Int!, $skip: Int!";
const TIMELINES = `timelines(entity: $entity, when: $when, predicate: $predicate, direction: $direction,
  status: [${STATUSES}], denials: true, perTimeline: $each, first: ${ROWS}, skip: $skip) {
  truncated nodes { predicate direction totalCount claims {
    id revision subject { name } object { name } value context negated status validFrom validUntil
    conflicts(first: 5) { during { validFrom: from validUntil: until } } } } }`;

const iso = (time) => typed(new Date(time).toISOString());

/** `marked` is the revision that the caption tells of, whose changes are marked. */
export function Timeline({ entity, name, at, revision, marked, params, children }) {
  const { predicate, direction = "BOTH" } = params;
  const zoomed = instant(params.from) < instant(params.until) && [params.from, params.until].map(instant);
  const [skip, each] = [whole(params.skip, 0), predicate ? Math.min(whole(params.each, FOCUSED), MOST) : EACH];
  const when = zoomed ? { during: { from: params.from, until: params.until } } : { anytime: true };
  const loaded = useSpace(DECLARED, TIMELINES, { entity, revision, when, predicate, direction, each, skip });
  const [ruler, width] = useWidth();
  const { rows, times } = useRemembered(loaded, revision, [predicate, direction, skip, zoomed]);

  const now = Date.now();
  const cursor = at === "any" ? null : (instant(at) ?? now);
  const shown = zoomed || extent(times, now);
  const x = scale(shown, width);
  const step = shown[1] - shown[0] > 30 * DAY ? DAY : 60_000;
  const rounded = (time) => iso(Math.round(time / step) * step);
  function zoom(factor) {
    const pivot = cursor >= shown[0] && cursor <= shown[1] && at ? cursor : (shown[0] + shown[1]) / 2;
    const half = Math.max(((shown[1] - shown[0]) * factor) / 2, 300_000);
    const [from, until] = within([pivot - half, pivot + half]).map(rounded);
    adjust({ from, until });
  }
  const off = cursor < shown[0] ? "← " : cursor > shown[1] ? " →" : "";

  return html`<section class="card chart" aria-label="Timeline">
    <div class="row side">
      ${children}
      <div class="row">
        ${predicate && html`<a href=${here({ predicate: null, direction: null, each: null })}>All predicates</a>`}
        <div class="joined">
          <${IconButton} name="minus" label="Zoom out" onClick=${() => zoom(2)} />
          <${IconButton} name="plus" label="Zoom in" onClick=${() => zoom(0.5)} />
          <button disabled=${!zoomed} onClick=${() => adjust({ from: null, until: null })}>Fit</button>
        </div>
      </div>
    </div>
    <div class="axis">
      <div ref=${ruler} class="plot">
        <${Ticks} x=${x} clear=${cursor === null ? undefined : x(cursor)} />
        <input type="range" aria-label="True at" aria-valuetext=${cursor === null ? "any time" : date(cursor)} min="0"
          max="400"
          value=${width && (400 * x(cursor ?? now)) / width}
          onInput=${({ target }) => adjust({ at: rounded(+x.invert((target.valueAsNumber * width) / 400)) })} />
        ${
          cursor !== null &&
          html`<span class="knob" style=${{ left: `${x(cursor)}px`, "--lean": x(cursor) / width }}>
          ${off === "← " && off}${at ? date(cursor) : "Now"}${off === " →" && off}
        </span>`
        }
        ${cursor !== null && !off && html`<i class="stem" style=${{ left: `${x(cursor)}px` }} />`}
      </div>
    </div>
    <${Loaded} ...${loaded}>${({ timelines }) => html`
      <div class="rows">
        <div class="plot grid" aria-hidden="true">
          ${ticks(x).map((tick) => html`<i key=${+tick} style=${{ left: `${x(tick)}px` }} />`)}
          ${now < shown[1] && html`<i class="future" style=${{ left: `${x(now)}px` }} />`}
          ${cursor !== null && !off && html`<i class="cursor" style=${{ left: `${x(cursor)}px` }} />`}
        </div>
        ${rows.map(
          (row) => html`<${Row} key=${row.key} ...${row} x=${x} cursor=${cursor} name=${name}
          fresh=${loaded.stale ? null : marked} more=${predicate ? each < MOST && { each: each + FOCUSED } : {}} />`,
        )}
      </div>
      ${
        !rows.length &&
        html`<${Empty}
        title="Nothing is claimed of it ${zoomed ? "in this period" : revision === null ? "" : "at this revision"}" />`
      }
      <${Pager} name="skip" skip=${skip} size=${ROWS} more=${timelines.truncated} />
      <ul class="legend small quiet" aria-label="Legend">
        ${STATUSES.map((status) => html`<li><i class="swatch ${status}" />${statusWord(status)}</li>`)}
        ${cursor !== null && html`<li><i class="swatch PROVISIONAL idle" />not true ${at ? "then" : "now"}</li>`}
        ${revision !== null && html`<li><i class="swatch fresh" />changed at this step</li>`}
      </ul>`}<//>
  </section>`;
}

/** While revisions are replayed, the rows and the scale stay where they were, so that only the claims move. */
function useRemembered({ data, stale }, revision, scope) {
  const kept = useRef({ rows: new Map(), times: [] });
  if (data && !stale && kept.current.data !== data) {
    const keeping = revision !== null && kept.current.scope === JSON.stringify(scope);
    const rows = new Map(
      keeping ? [...kept.current.rows].map(([key, row]) => [key, { ...row, totalCount: 0, claims: [] }]) : [],
    );
    const times = new Set(keeping ? kept.current.times : []);
    for (const row of data.timelines.nodes) {
      const key = `${row.direction} ${row.predicate}`;
      rows.set(key, { key, ...row });
      for (const claim of row.claims) times.add(startOf(claim)).add(endOf(claim));
    }
    kept.current = { data, rows, times: [...times], scope: JSON.stringify(scope) };
  }
  return { rows: [...kept.current.rows.values()], times: kept.current.times };
}
