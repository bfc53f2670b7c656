// What Doxa made of the last things that were typed in.
import { html } from "../../../vendor/preact.js";
import { useSpace } from "../../lib/load.js";
import { href } from "../../lib/route.js";
import { moment } from "../../lib/words.js";
import { changeWord, ClaimLine, LINE } from "../../parts/claims.js";
import { Loaded } from "../../parts/states.js";
import { Backlog, TEXT, Texts } from "../../parts/texts.js";

const SHOWN = 5;
const LOG = "commits(first: 100) { revision agent operation reverts }";
const COMMIT = `commits(first: 1, before: $after) {
  recordedAt observations { ${TEXT} }
  effects(examples: 10) { examples { id kind before { status validUntil } after { ${LINE} } } } }`;

/** The log comes newest first, so an undo that was itself undone is known for that before it counts. */
function undoneIn(commits) {
  const undone = new Set();
  for (const { revision, reverts } of commits) if (!undone.has(revision)) reverts.forEach((each) => undone.add(each));
  return undone;
}

export function Added() {
  const commits = useSpace("", LOG).data?.commits ?? [];
  const undone = undoneIn(commits);
  const typed = commits.filter(
    ({ agent, operation, revision }) =>
      agent === "console" && ["RECORD", "SET_NOTE"].includes(operation) && !undone.has(revision),
  );
  if (!typed.length) return null;
  return html`<section class="stack" aria-label="What Doxa made of it">
    <div class="heading"><h2>What Doxa made of it</h2><a href=${href("ask")}>Ask about it</a></div>
    <${Backlog} />
    ${typed.slice(0, SHOWN).map(({ revision }) => html`<${Outcome} key=${revision} revision=${revision} />`)}
  </section>`;
}

function Outcome({ revision }) {
  return html`<${Loaded} ...${useSpace("$after: Int!", COMMIT, { after: revision + 1 })}>${({ commits: [made] }) => {
    // A change is listed under each effect that it has.
    const distinct = new Map(made.effects.flatMap(({ examples }) => examples.map((each) => [each.id, each])));
    const changes = [...distinct.values()].filter((each) => each.after);
    // What a text adds is shown beside it, so only its effects on other claims remain to be told.
    const told = made.observations.length
      ? changes.filter(({ kind }) => !["ADDED", "EVIDENCE"].includes(kind))
      : changes;
    if (!told.length && !made.observations.length) return null;
    return html`<div class="card stack">
      ${
        made.observations.length
          ? html`<${Texts} label="Texts" texts=${made.observations} linked />`
          : html`<p class="small quiet">As it stood on ${moment(made.recordedAt)}</p>`
      }
      ${
        told.length > 0 &&
        html`<ul class="stack tight" aria-label="Changes">
        ${told.map(
          (each) => html`<li class="line">
          <span class="quiet">${changeWord(each)}:</span><${ClaimLine} claim=${each.after} />
        </li>`,
        )}
      </ul>`
      }
    </div>`;
  }}<//>`;
}
