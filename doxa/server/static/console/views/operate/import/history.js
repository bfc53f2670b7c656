// The imports that the space has had, and reverting one.
import { html, useRef, useState } from "../../../../vendor/preact.js";
import { session } from "../../../lib/api.js";
import { link, refresh } from "../../../lib/live.js";
import { useSpace } from "../../../lib/load.js";
import { href, route, whole } from "../../../lib/route.js";
import { counted, date, moment, number } from "../../../lib/words.js";
import { mutate, notice } from "../../../lib/write.js";
import { Dialog, Guarded, Pager } from "../../../parts/controls.js";
import { Failure } from "../../../parts/states.js";

const [SIZE, MOST] = [10, 500];
const DAY_MS = 86_400_000;
const IMPORTS = `imports(first: ${MOST}) { id name observedAt incomplete refusedCount reverted authors revisions }
  snapshots(first: ${MOST}) { importId source date }`;

export const useImports = () => useSpace("", IMPORTS, link.use().found ? {} : null);

const failed = ({ incomplete, refusedCount }) => incomplete || refusedCount > 0;

/** Newest first, each import with the failed attempts at its file that came straight before it, within a day. */
function withAttempts(imports) {
  const [groups, latest] = [[], new Map()];
  for (const each of imports) {
    const file = `${each.reverted} ${each.name}`;
    const next = latest.get(file)?.at(-1);
    if (next && failed(each) && Date.parse(next.observedAt) - Date.parse(each.observedAt) < DAY_MS) {
      latest.get(file).push(each);
    } else {
      latest.set(file, [each]);
      groups.push(latest.get(file));
    }
  }
  return groups;
}

function scopeToRevert(attempts) {
  const { key } = session.get();
  return attempts.every(({ authors }) => authors.every((each) => each === key?.name)) ? "WRITE" : "REVIEW";
}

export function History({ loaded: { data, error, retry } }) {
  const [chosen, choose] = useState(null);
  const [section, skip] = [useRef(), whole(route.use().params.skip, 0)];
  if (!data?.imports.length) return html`<${Failure} error=${error} retry=${retry} />`;
  const snapshots = new Map(data.snapshots.map((each) => [each.importId, each]));
  const imports = data.imports.map((each) => ({ ...each, snapshot: snapshots.get(each.id) }));
  const groups = withAttempts(imports);
  function close(reverted) {
    choose(null);
    if (reverted) section.current.focus();
  }
  return html`<section class="card stack tight" aria-label="Imports" tabindex="-1" ref=${section}>
    <h2>Imports into this space</h2>
    <ul class="list">${groups.slice(skip, skip + SIZE).map(
      (attempts) => html`
      <li key=${attempts[0].id} class="row side">
        <div class="stack tight">
          <p class="line"><b>${attempts[0].name}</b>
            ${attempts.length > 1 && html`<span class="quiet">in ${attempts.length} attempts</span>`}
            ${attempts[0].reverted && html`<span class="tag warn">reverted</span>`}</p>
          ${attempts.map(
            (each) => html`<p class="line small"><${Attempt} ...${each} />
            <a href=${href("operate", "log", { commit: each.revisions.at(-1) })}>
              Revision ${each.revisions.at(-1)}</a></p>`,
          )}
        </div>
        ${
          !attempts[0].reverted &&
          html`<${Guarded} scope=${scopeToRevert(attempts)} onClick=${() => choose(attempts)}>Revert<//>`
        }
      </li>`,
    )}</ul>
    <${Pager} name="skip" skip=${skip} size=${SIZE} total=${groups.length} />
    ${imports.length === MOST && html`<p class="small quiet">Only the latest ${MOST} imports are listed.</p>`}
    ${chosen && html`<${Revert} chosen=${chosen} imports=${imports} close=${close} />`}
  </section>`;
}

function Attempt({ observedAt, authors, incomplete, refusedCount, snapshot }) {
  return html`<span class="quiet">${moment(observedAt)}, by <bdi>${authors.join(", ")}</bdi></span>
    ${snapshot && html`<span class="tag">snapshot of “<bdi>${snapshot.source}</bdi>” at ${date(snapshot.date)}</span>`}
    ${incomplete && html`<span class="tag bad">not finished</span>`}
    ${refusedCount > 0 && html`<span class="tag bad">${number(refusedCount)} refused</span>`}`;
}

/** It reverts the latest attempt first. If one fails, those before it are still listed, and can be reverted later. */
function Revert({ chosen, imports, close }) {
  const [{ name, snapshot, revisions }] = chosen;
  const done = useRef(false);
  const standing = imports.filter((each) => !each.reverted);
  const isChosen = (each) => chosen.some(({ id }) => id === each.id);
  const isRelated = (each) => each.name === name || (snapshot && each.snapshot?.source === snapshot.source);
  const attempts = standing.filter(isChosen);
  const others = standing.filter((each) => isRelated(each) && !isChosen(each));
  const later = others.filter((each) => each.revisions[0] > revisions[0]).length;
  const earlier = others.length - later;
  async function submit(ticked) {
    const wanted = attempts.filter(({ id }) => ticked[id]);
    if (!wanted.length) throw new Error("Nothing is ticked, so there is nothing to revert.");
    const made = [];
    for (const { id } of wanted) {
      const target = ["RevertTarget!", { importId: id }];
      made.push(await mutate("revert", { target }, "operation warnings").finally(refresh));
    }
    const waits = made.some((each) => each.operation === "PROPOSE");
    const text = `The import of ${name} ${waits ? "will be reverted once a reviewer agrees" : "is reverted"}.`;
    notice.set({ text, warnings: [...new Set(made.flatMap((each) => each.warnings))] });
    done.current = true;
  }
  const staying = (count, when) => counted(count, `${when} import stays`, `${when} imports stay`);
  return html`<${Dialog} title=${html`Revert the import of “<bdi>${name}</bdi>”`} action="Revert" submit=${submit}
    close=${() => close(done.current)}>
    <p>This takes back all that was stored by ${attempts.length > 1 ? "these attempts" : "this import"}, and
      brings back what ${attempts.length > 1 ? "they" : "it"} ended:</p>
    ${attempts.map(
      (each) => html`<label key=${each.id} class="check">
      <input type="checkbox" name=${each.id} defaultChecked /><span class="line"><${Attempt} ...${each} /></span>
    </label>`,
    )}
    ${
      earlier > 0 &&
      html`<p>Of the same ${snapshot ? "source" : "file"}, ${staying(earlier, "earlier")}, with the rows
      that were already known.</p>`
    }
    ${
      later > 0 &&
      html`<p>Of the same ${snapshot ? "source" : "file"}, ${staying(later, "later")}. ${
        snapshot
          ? "Its other snapshots then state what they would have without this one."
          : "Rows that were first stored here go even if a later file had them too, unless that was a snapshot. " +
            "Import that file again to get them back."
      }</p>`
    }
    <p class="small quiet">What others have recorded stays. So do a source's mark as untrusted, and an ontology
      that came with an export.</p>
  <//>`;
}
