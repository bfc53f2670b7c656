// System time: steps through the commits that changed an entity, and says what each did.
import { html, useEffect, useState } from "../../../vendor/preact.js";
import { graphql } from "../../lib/api.js";
import { useKeys } from "../../lib/keys.js";
import { useSpace } from "../../lib/load.js";
import { adjust, route } from "../../lib/route.js";
import { capital, counted, lowered, moment, number } from "../../lib/words.js";
import { complain } from "../../lib/write.js";
import { changeWord, ClaimLine, differences, LINE } from "../../parts/claims.js";
import { Icon, IconButton } from "../../parts/icons.js";
import { TimeField } from "../../parts/time-field.js";

const [STEP_MS, LISTED, READ, MARKED] = [1600, 3, 20, 60];
const STOP = `commits(first: 1) { revision recordedAt operation agent reason }
  changes(since: $since, entity: $entity, first: ${READ}) {
    totalCount changes { id kind before { ${LINE} } after { ${LINE} } } }`;
const REVISION = "query ($space: String!, $time: Time) { space(name: $space, knownAt: $time) { revision } }";

/** `stops` are revisions, oldest first. `earlier`, if there is one, fetches more of them. */
export function KnownAt({ entity, stops, revision, earlier }) {
  const [playing, play] = useState(false);
  const last = stops.length - 1;
  const index = revision === null ? last : stops.findLastIndex((each) => each <= revision);
  const stop = stops[index];
  const { data } = useSpace(
    "$entity: String, $since: Int!",
    STOP,
    stop ? { entity, revision: stop, since: stop - 1 } : null,
  );

  const show = (to) => to >= 0 && adjust({ revision: to < last ? stops[to] : null });
  const step = (to) => (play(false), show(to));
  useKeys({ "[": () => step(index - 1), "]": () => step(index + 1) });
  useEffect(() => void (index <= 0 && revision !== null && earlier && earlier()), [index]);
  useEffect(() => {
    if (playing && index >= last) play(false);
    const timer = playing && setTimeout(() => show(index + 1), STEP_MS);
    return () => clearTimeout(timer);
  }, [playing, index, last]);

  function replay() {
    if (!playing && index >= last) show(0);
    play(!playing);
  }
  async function jump(time) {
    play(false);
    adjust({ revision: time && (await graphql(REVISION, { space: route.get().space, time })).space.revision });
  }

  const share = (at) => `${last > 0 ? (100 * Math.max(at, 0)) / last : 100}%`;
  const commit = stop && data?.commits[0];
  return html`<section class="card known ${revision === null ? "" : "past"}" aria-label="System time">
    <div class="row side">
      <label class="check">
        <b class="axis-name">As known at</b>
        <${TimeField} key=${revision} placeholder=${revision === null ? "latest" : `revision ${revision}`}
          change=${(time) => jump(time).catch(complain)} />
      </label>
      <div class="track">
        <i class="done" style=${{ width: share(index) }} />
        ${
          stops.length <= MARKED &&
          stops.map((_, at) => html`<i class="stop ${at <= index ? "passed" : ""}" style=${{ left: share(at) }} />`)
        }
        <input type="range" aria-label="As known at" aria-valuetext="Revision ${revision ?? stop}"
          min=${last > 0 ? 0 : -1} max=${Math.max(last, 0)}
          value=${index} disabled=${last < 1} onInput=${({ target }) => step(target.valueAsNumber)} />
      </div>
      <div class="row">
        <div class="joined">
          <${IconButton} name="back" label="Earlier" aria-keyshortcuts="[" disabled=${index < 1}
            onClick=${() => step(index - 1)} />
          <${IconButton} name="on" label="Later" aria-keyshortcuts="]" disabled=${revision === null}
            onClick=${() => step(index + 1)} />
        </div>
        <button disabled=${revision === null} onClick=${() => step(Math.max(last, 0))}>Latest</button>
        <button class="replay" disabled=${last < 1} onClick=${replay}>
          <${Icon} name=${playing ? "pause" : "play"} />${playing ? "Pause" : "Replay"}
        </button>
      </div>
    </div>
    <div class="caption" aria-live="polite">
      ${!stop && html`<p class="quiet">Nothing was known of it yet.</p>`}
      ${
        commit &&
        html`
        <p class="small quiet">
          <b>Change ${number(stops.indexOf(commit.revision) + 1)} of ${
            earlier ? "the last " : ""
          }${number(stops.length)}</b> · revision ${commit.revision}<br />
          ${moment(commit.recordedAt)}<br />
          <span class="clip"
            title=${commit.reason}>
              ${commit.reason ?? capital(lowered(commit.operation))}, by <bdi>${commit.agent}</bdi></span>
        </p>
        <${Changes} ...${data.changes} />`
      }
    </div>
  </section>`;
}

/** Those that can be seen in the drawing come first. A claim that has joined another is shown as it was. */
function Changes({ changes, totalCount }) {
  const unseen = ({ kind, before, after }) =>
    kind === "EVIDENCE" || (kind === "REVISED" && !differences(before, after).length);
  const listed = changes.toSorted((one, other) => unseen(one) - unseen(other)).slice(0, LISTED);
  return html`<ul>
    ${listed.map(
      (each, at) => html`<li key=${each.id}>
      <span class="did">${changeWord(each)}</span>
      <${ClaimLine} claim=${each.kind === "JOINED" ? (each.before ?? each.after) : (each.after ?? each.before)} />
      ${
        at === listed.length - 1 &&
        totalCount > listed.length &&
        html`<span class="quiet small">and ${counted(totalCount - listed.length, "other")}</span>`
      }
    </li>`,
    )}
  </ul>`;
}
