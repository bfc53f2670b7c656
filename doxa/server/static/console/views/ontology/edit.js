// Editing one document: checked as it is typed, previewed, then applied.
import { html, useLayoutEffect, useRef, useState } from "../../../vendor/preact.js";
import { graphql, may } from "../../lib/api.js";
import { refresh } from "../../lib/live.js";
import { useLoad, useSettled, useSpace, useTask } from "../../lib/load.js";
import { adjust } from "../../lib/route.js";
import { counted, lowered } from "../../lib/words.js";
import { commit, mutate } from "../../lib/write.js";
import { Guarded } from "../../parts/controls.js";
import { Editor } from "../../parts/editor.js";
import { Failure, Loaded } from "../../parts/states.js";
import { Behaviours } from "./behaviours.js";
import { Confirm } from "./confirm.js";
import { drafts } from "./document.js";
import { markedLine } from "./merge.js";
import { Overtaken } from "./overtaken.js";
import { EFFECTS, Preview } from "./preview.js";

const STARTER = `@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix doxa: <urn:doxa:> .
@prefix : <http://example.org/ontology#> .

# One car at a time, and its insurance ends with it:
# :drives a owl:FunctionalProperty .
# :insuredWith doxa:dependsOn :drives .
`;
const CHECK = `query ($space: String!, $draft: OntologyDraft) { checkOntology(space: $space, draft: $draft) {
  usable findings { severity message line } unused { construct count } } }`;
const DIFF = "ontologyDiff(draft: $draft) { behaviours { added removed } }";
const LISTED = 30;
const UNMERGED = "You both changed these lines. Keep what should stay, and delete the three lines that mark them.";

export function Edit({ space, name, stored, head, applied }) {
  const draft = drafts.use(space, name);
  const keep = (next) => drafts.keep(space, name, next);
  const text = draft?.text ?? stored.text ?? STARTER;
  const changed = Boolean(draft) && text !== stored.text;
  const overtaken = changed && draft.base.text !== stored.text;
  const [editor, preview, applying, [removing, setRemoving]] = [useRef(), useTask(), useTask(), useState(false)];
  // Once what was typed is what is stored, it is no draft any more.
  useLayoutEffect(() => void (draft && !changed && keep(null)), [draft, changed]);

  const turtle = useSettled(text, 350);
  const check = useLoad((signal) => checkText(space, name, turtle, signal), [turtle]);
  const checked = !check.stale && turtle === text && check.data;
  const diff = useSpace("$draft: OntologyDraft", DIFF, checked?.usable && draft ? { draft: { name, turtle } } : null);

  // Unless it is overtaken, the draft began from the text of `stored`. The server refuses it if that is not the latest.
  const given = { name: ["String!", name], turtle: ["String!", text], baseRevision: ["Int", stored.revision] };
  const blocked = !changed || overtaken || checked?.usable === false || !may("REVIEW");
  const attempt = (task, work) => () =>
    blocked ||
    task.start(() =>
      work().catch((error) => {
        refresh();
        throw Object.assign(error, { base: stored.revision });
      }),
    );
  const tryOut = attempt(preview, async () => {
    const made = await mutate("putOntology", { ...given, dryRun: ["Boolean!", true] }, EFFECTS);
    const now = drafts.get(space, name);
    if (now) keep({ ...now, previewed: made.changedCount });
    return { ...made, text };
  });
  const apply = attempt(applying, async () => {
    const done = (made) => `Applied. It changed ${counted(made.changedCount, "claim")}.`;
    const { altered, revision } = await commit(done, "putOntology", given, "changedCount");
    const [base, now] = [altered ? { text, revision } : stored, drafts.get(space, name)];
    applied(base);
    keep(now && now.text !== text ? { text: now.text, base } : null);
  });
  // A refusal is of no interest once a newer version is shown, since `Overtaken` then explains it.
  const failure = ({ error }) => html`<${Failure} error=${error?.base === stored.revision && error} />`;

  function typed(text) {
    keep({ base: stored, ...draft, text });
    if (!draft) adjust({ document: name }); // or else another document could become the first, and take its place
  }
  function goOn(text) {
    keep({ ...draft, text, base: stored });
    editor.current.focus();
  }

  return html`
    ${overtaken && html`<${Overtaken} draft=${draft} stored=${stored} goOn=${goOn} />`}
    <div class="columns">
      <section class="card stack" aria-label="Editor">
        <${Editor} language="turtle" label="Turtle" text=${text} problems=${checked?.findings ?? []} handle=${editor}
          submit=${tryOut} change=${typed} />
        <div class="row side">
          <div class="row">
            <${Guarded} scope="REVIEW" disabled=${blocked} aria-busy=${preview.busy} onClick=${tryOut}>Preview<//>
            <${Guarded} scope="REVIEW" class="primary" disabled=${blocked} aria-busy=${applying.busy}
              onClick=${apply}>Apply<//>
            <span class="small quiet">${standing(draft, stored, overtaken)}</span>
          </div>
          <div class="row">
            <button onClick=${() => editor.current.search()}>Search</button>
            ${
              draft
                ? html`<button onClick=${() => keep(null)}>Discard changes</button>`
                : stored.text !== null && html`<${Guarded} scope="REVIEW" onClick=${() => setRemoving(true)}>Remove<//>`
            }
          </div>
        </div>
        ${
          !may("REVIEW") &&
          html`<p class="small quiet">
          You can write a draft and have it checked. To preview or apply it, you need a key with the scope REVIEW.</p>`
        }
        ${
          draft?.unsaved &&
          html`<p class="line" role="status"><span class="tag warn">not saved</span>
          The browser has no room for this draft, so a reload would lose it.</p>`
        }
        ${failure(applying)}
      </section>
      <div class="stack">
        <${Findings} check=${check} editor=${editor} />
        ${failure(preview)}
        ${
          changed &&
          draft.previewed !== undefined &&
          !preview.busy &&
          !preview.error &&
          html`<${Preview} made=${preview.data} count=${draft.previewed} text=${text} head=${head} />`
        }
        ${
          draft &&
          diff.data &&
          html`<section class="card stack tight" aria-label="Behaviours">
          <h2>Behaviours</h2>
          <${Behaviours} ...${diff.data.ontologyDiff.behaviours} />
        </section>`
        }
      </div>
    </div>
    ${
      removing &&
      html`<${Confirm} title="Remove “${name}”" action="Remove" name=${name} stored=${stored} field="removeOntology"
      done="Removed." close=${() => setRemoving(false)}>
      <p>Its claims are derived again without it. Its history stays, and can be restored.</p>
    <//>`
    }`;
}

function standing(draft, stored, overtaken) {
  if (overtaken) return "First decide about the change above";
  if (draft) return "Not applied yet";
  return stored.text === null ? "A new document" : `As applied at revision ${stored.revision}`;
}

async function checkText(space, name, turtle, signal) {
  const line = markedLine(turtle);
  if (line) return { usable: false, findings: [{ severity: "ERROR", message: UNMERGED, line }], unused: [] };
  return (await graphql(CHECK, { space, draft: { name, turtle } }, signal)).checkOntology;
}

function Findings({ check, editor }) {
  return html`<section class="card stack tight" aria-label="Findings" aria-live="polite">
    <h2>Check</h2>
    <${Loaded} ...${check}>${({ findings, unused }) => html`
      ${!findings.length && html`<p class="quiet">No problems.</p>`}
      ${findings.slice(0, LISTED).map(
        ({ severity, message, line }) => html`<p>
        <span class="tag ${severity === "ERROR" ? "bad" : "warn"}">${lowered(severity)}</span>${" "}
        ${line && html`<button class="link" onClick=${() => editor.current.goTo(line)}>Line ${line}</button> `}
        ${message.replace(/^.*?: line \d+: /, "")}
      </p>`,
      )}
      ${findings.length > LISTED && html`<p class="quiet">And ${findings.length - LISTED} more.</p>`}
      ${
        unused.length > 0 &&
        html`<p class="small quiet">Without effect: ${unused
          .map((each) => `${each.construct} (${each.count})`)
          .join(", ")}</p>`
      }`}<//>
  </section>`;
}
