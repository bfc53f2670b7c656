// The versions of one document.
import { html, useState } from "../../../vendor/preact.js";
import { useSpace } from "../../lib/load.js";
import { here, whole } from "../../lib/route.js";
import { lowered, moment } from "../../lib/words.js";
import { Guarded, Pager } from "../../parts/controls.js";
import { Difference } from "../../parts/editor.js";
import { Empty, Loaded } from "../../parts/states.js";
import { Behaviours } from "./behaviours.js";
import { Confirm } from "./confirm.js";
import { withLineFeeds } from "./document.js";

const SIZE = 15;
const VERSIONS = `ontologyHistory(name: $name, first: ${SIZE + 1}, skip: $skip) { revision untilRevision }`;
const VERSION = `ontologyHistory(name: $name, first: 1) { turtle }
  commits(first: 1) { recordedAt operation agent reason }
  ontologyDiff(since: $since) { behaviours { added removed } }`;

export function History({ name, stored, params }) {
  const skip = whole(params.skip, 0);
  return html`<${Loaded} ...${useSpace("$name: String!, $skip: Int!", VERSIONS, { name, skip })}>${({
    ontologyHistory: versions,
  }) => {
    if (!versions.length) return html`<${Empty} title="“${name}” has never been applied" />`;
    const chosen = versions.find((each) => each.revision === whole(params.version)) ?? versions[0];
    return html`<div class="columns flipped">
      <nav class="card stack tight" aria-label="Versions">
        ${versions.slice(0, SIZE).map(
          ({ revision, untilRevision }) => html`
          <a class="choice row side" href=${here({ version: revision })} aria-current=${revision === chosen.revision}>
            Revision ${revision}
            ${
              untilRevision
                ? html`<span class="small quiet">until ${untilRevision}</span>`
                : html`<span class="tag good">in force</span>`
            }
          </a>`,
        )}
        <${Pager} name="skip" skip=${skip} size=${SIZE} more=${versions.length > SIZE} />
      </nav>
      <${Version} name=${name} stored=${stored} ...${chosen} />
    </div>`;
  }}<//>`;
}

function Version({ name, stored, revision, untilRevision }) {
  const loaded = useSpace("$name: String!, $since: Int", VERSION, { name, revision, since: revision - 1 });
  const [restoring, setRestoring] = useState(null);
  return html`<section class="card stack" aria-label="Version">
    <${Loaded} ...${loaded}>${({ ontologyHistory: [version], commits: [made], ontologyDiff: { behaviours } }) => html`
      <div class="row side">
        <p class="quiet">
          ${moment(made.recordedAt)}: ${made.reason ?? lowered(made.operation)}, by <bdi>${made.agent}</bdi></p>
        ${
          untilRevision &&
          html`<${Guarded} scope="REVIEW" disabled=${loaded.stale} 
          onClick=${() => setRestoring({ revision, text: withLineFeeds(version.turtle) })}>Restore<//>`
        }
      </div>
      <${Behaviours} ...${behaviours} />
      <pre tabindex="0">${version.turtle}</pre>`}<//>
    ${
      restoring &&
      html`<${Confirm} title="Restore “${name}”" action="Restore" name=${name} stored=${stored}
      field="restoreOntology" given=${{ revision: ["Int!", restoring.revision] }}
      done="Restored to its text at revision ${restoring.revision}." close=${() => setRestoring(null)}>
      <p>Going back to revision ${restoring.revision} makes these changes to the text that is in force.</p>
      <${Difference} language="turtle" label="What restoring changes" original=${stored.text ?? ""}
        text=${restoring.text} />
    <//>`
    }
  </section>`;
}
