// The review queue, decided by keyboard.
import { html, useLayoutEffect, useRef } from "../../vendor/preact.js";
import { may } from "../lib/api.js";
import { useKeys } from "../lib/keys.js";
import { useSpace, useTask } from "../lib/load.js";
import { adjust, href, whole } from "../lib/route.js";
import { lowered, shortened } from "../lib/words.js";
import { commit, complain } from "../lib/write.js";
import { ClaimLine, LINE, Meter } from "../parts/claims.js";
import { Guarded, Pager, Tabs, useTitle } from "../parts/controls.js";
import { Empty, Loaded } from "../parts/states.js";

const SIZE = 10;
const KINDS = {
  "": "All",
  QUARANTINE: "Quarantine",
  CONFLICT: "Conflicts",
  REBUTTAL: "Rebuttals",
  CHANGE: "Proposals",
};
const QUEUE = `reviewQueue(kinds: $kinds, first: ${SIZE}, skip: $skip) { totalCount items {
  id kind summary reason onAccept onReject observation { preview(length: 2000) } claims { ${LINE} strength } } }`;

export function Review({ params }) {
  const [kind, skip] = [params.kind ?? "", whole(params.skip, 0)];
  const loaded = useSpace("$kinds: [ReviewKind!], $skip: Int!", QUEUE, { kinds: kind ? [kind] : null, skip });
  useTitle("Review");
  const tabs = Object.entries(KINDS).map(([each, text]) => [text, href("review", null, { kind: each }), each === kind]);
  return html`<div class="stack reading">
    <div class="heading">
      <h1>Review</h1>
      <p class="small quiet"><kbd>j</kbd> <kbd>k</kbd> move${"\u2003"}<kbd>a</kbd> accept${"\u2003"}<kbd>r</kbd> reject${"\u2003"}<kbd>u</kbd> undo</p>
    </div>
    <${Tabs} label="Kinds" tabs=${tabs} />
    <${Loaded} ...${loaded}>${({ reviewQueue }) =>
      html`<${Queue} queue=${reviewQueue} stale=${loaded.stale} skip=${skip} chosen=${params.item} />`}<//>
  </div>`;
}

function Queue({ queue, stale, skip, chosen }) {
  const { items, totalCount } = queue;
  const task = useTask();
  // The list that a decision was made on is out of date until another has come.
  const spent = useRef();
  const index = items.findIndex((each) => each.id === chosen);
  const ready = !stale && spent.current !== queue;

  useLayoutEffect(() => {
    if (!ready) return;
    if (!items.length && skip) adjust({ skip: skip > SIZE ? skip - SIZE : null, item: null });
    // If another reviewer takes the chosen item away, none is chosen: a key press must not decide one unseen.
    else if (index < 0 && (!chosen || spent.current)) adjust({ item: items[0]?.id });
    spent.current = null;
  }, [queue, ready, chosen]);

  function move(step) {
    const to = index < 0 ? 0 : index + step;
    if (stale) return;
    if (items[to]) adjust({ item: items[to].id });
    else if (to < 0 ? skip : skip + SIZE < totalCount)
      adjust({ skip: Math.max(0, skip + step * SIZE) || null, item: null });
  }
  function decide(item, done, field, given = { item: ["ID!", item.id] }) {
    if (!ready || !may("REVIEW")) return;
    task.start(async () => {
      const at = items.indexOf(item);
      spent.current = queue;
      try {
        await commit(`${done}: ${shortened(item.summary, 120)}`, field, given);
        adjust({ item: (items[at + 1] ?? items[at - 1])?.id });
      } catch (error) {
        spent.current = null;
        complain(error);
      }
    });
  }
  const byKey = (done, field) => (event) => event.repeat || index < 0 || decide(items[index], done, field);
  useKeys({ j: () => move(1), k: () => move(-1), a: byKey("Accepted", "accept"), r: byKey("Rejected", "reject") });

  if (!items.length) {
    return html`<${Empty} title="Nothing waits for a decision">
      Hypotheses, untrusted statements, sources that disagree and what consolidation proposes all come here.
    <//>`;
  }
  return html`
    <ol class="stack" aria-label="Queue" aria-busy=${!ready || task.busy}>
      ${items.map((item) =>
        html`<${Item} key=${item.id} item=${item} chosen=${item.id === chosen} decide=${decide} />`)}
    </ol>
    <${Pager} name="skip" skip=${skip} size=${SIZE} total=${totalCount} also=${{ item: null }} />
  `;
}

function Item({ item, chosen, decide }) {
  const card = useRef();
  useLayoutEffect(() => {
    if (!chosen || card.current.contains(document.activeElement) || document.activeElement.matches("input")) return;
    card.current.focus({ preventScroll: true });
    card.current.scrollIntoView({ block: "nearest" });
  }, [chosen]);
  const keep = (claim) => () =>
    decide(item, "Resolved", "resolveConflict", {
      conflict: ["ID!", item.id],
      action: ["ResolutionAction", "REJECT"],
      keep: ["ID", claim.id],
      dryRun: ["Boolean!", false],
    });
  const choice = (label, key, outcome, done, field) => html`<div>
    <${Guarded} scope="REVIEW" class=${chosen && key === "a" ? "primary" : ""}
      onClick=${() => decide(item, done, field)}>
      ${label} <kbd aria-hidden="true">${key}</kbd>
    <//>
    <span class="small">${outcome}</span>
  </div>`;
  return html`<li ref=${card} class="card item stack" tabindex="-1" aria-current=${chosen}
    onFocusIn=${() => chosen || adjust({ item: item.id })}>
    <p class="line">
      <span class="tag ${item.kind === "CONFLICT" ? "warn" : ""}">${item.kind === "CHANGE"
        ? "proposal" : lowered(item.kind)}</span>
      <span class="quiet">${item.reason.replace(/^[A-Z_]+: /, "")}</span>
    </p>
    ${(item.kind === "CHANGE" || !(item.claims.length || item.observation)) && html`<p><b>${item.summary}</b></p>`}
    ${item.observation && html`<blockquote>${item.observation.preview}</blockquote>`}
    ${item.claims.slice(0, 10).map(
      (claim) => html`<div class="row side">
      <${ClaimLine} claim=${claim} />
      ${
        item.kind === "CONFLICT" &&
        html`<span class="row">
        <${Meter} label="Strength" value=${claim.strength} />
        <${Guarded} scope="REVIEW" class="small" title="Retract the other" onClick=${keep(claim)}>Keep this<//>
      </span>`
      }
    </div>`,
    )}
    ${item.claims.length > 10 && html`<p class="quiet">And ${item.claims.length - 10} more.</p>`}
    <div class="choices">
      ${choice("Accept", "a", item.onAccept, "Accepted", "accept")} ${choice("Reject", "r", item.onReject, "Rejected", "reject")}
    </div>
  </li>`;
}
