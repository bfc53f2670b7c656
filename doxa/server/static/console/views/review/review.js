// The review queue, decided by keyboard.
import { html, useLayoutEffect, useRef } from "../../../vendor/preact.js";
import { may } from "../../lib/api.js";
import { useKeys } from "../../lib/keys.js";
import { useSpace, useTask } from "../../lib/load.js";
import { adjust, href, whole } from "../../lib/route.js";
import { counted } from "../../lib/words.js";
import { commit, complain, undone } from "../../lib/write.js";
import { Pager, Tabs, useTitle } from "../../parts/controls.js";
import { Empty, Loaded } from "../../parts/states.js";
import { Card, decisions, ITEM } from "./card.js";

const SIZE = 10;
const KINDS = {
  "": "Waiting",
  QUARANTINE: "Quarantine",
  CONFLICT: "Conflicts",
  REBUTTAL: "Rebuttals",
  CHANGE: "Proposals",
  UNSURE: "Unsure",
  DISMISSED: "Dismissed",
};
const QUEUE = `reviewQueue(kinds: $kinds, first: ${SIZE}, skip: $skip) {
  totalCount deferredCount items { ${ITEM} } }`;
const POSITIONS = `shown: reviewPosition(item: $item, kinds: $kinds) usual: reviewPosition(item: $item)
  change: reviewPosition(item: $item, kinds: [CHANGE]) unsure: reviewPosition(item: $item, kinds: [UNSURE])
  dismissed: reviewPosition(item: $item, kinds: [DISMISSED])`;

export function Review({ params }) {
  const [kind, skip] = [params.kind ?? "", whole(params.skip, 0)];
  const loaded = useSpace("$kinds: [ReviewKind!], $skip: Int!", QUEUE, { kinds: kind ? [kind] : null, skip });
  const deferred = loaded.data?.reviewQueue.deferredCount;
  useTitle("Review");
  const tabs = Object.entries(KINDS).map(([each, text]) => [text, href("review", null, { kind: each }), each === kind]);
  return html`<div class="stack reading">
    <div class="heading">
      <h1>Review</h1>
      <p class="small quiet"><kbd>j</kbd> <kbd>k</kbd> move${"\u2003"}<kbd>a</kbd> accept${"\u2003"}
        <kbd>r</kbd> reject${"\u2003"}<kbd>u</kbd> undo</p>
    </div>
    <${Tabs} label="Kinds" tabs=${tabs} />
    ${
      deferred > 0 &&
      html`<p class="small quiet">
      <a href=${href("review", null, { kind: "CHANGE" })}>${counted(deferred, "less pressing suggestion")}</a>
      ${" "}not shown here.
    </p>`
    }
    <${Loaded} ...${loaded}>${({ reviewQueue }) =>
      html`<${Queue} queue=${reviewQueue} stale=${loaded.stale} kind=${kind} skip=${skip} chosen=${params.item} />`}<//>
  </div>`;
}

/** Turns to the tab and the page that hold an item. Gives true if none does. */
function useSeek(item, kind) {
  const variables = item ? { item, kinds: kind ? [kind] : null } : null;
  const { data, stale } = useSpace("$item: ID!, $kinds: [ReviewKind!]", POSITIONS, variables);
  const places = data &&
    !stale && [
      [kind, data.shown],
      ["", data.usual],
      ["CHANGE", data.change],
      ["UNSURE", data.unsure],
      ["DISMISSED", data.dismissed],
    ];
  const place = places && places.find(([, position]) => position !== null);
  useLayoutEffect(() => {
    if (place) adjust({ kind: place[0] || null, skip: place[1] - (place[1] % SIZE) || null });
  }, [data, stale]);
  return Boolean(places && !place);
}

function Queue({ queue, stale, kind, skip, chosen }) {
  const { items, totalCount } = queue;
  const task = useTask();
  // The list that a decision was made on is out of date until another has come.
  const spent = useRef();
  const index = items.findIndex((each) => each.id === chosen);
  const ready = !stale && spent.current !== queue;
  // Only an item that a link names is looked for. One that leaves the page later is not followed.
  const [seen, link] = [useRef(), JSON.stringify([kind, skip, chosen])];
  seen.current = (index >= 0 && !stale) || seen.current === link ? link : null;
  const sought = ready && !spent.current && index < 0 && !seen.current ? chosen : null;
  const gone = useSeek(sought, kind);

  useLayoutEffect(() => {
    if (!ready) return;
    if (!items.length && skip && (!sought || gone)) adjust({ skip: skip > SIZE ? skip - SIZE : null, item: null });
    // If another reviewer takes the chosen item away, none is chosen: a key press must not decide one unseen.
    else if (index < 0 && (!chosen || spent.current)) adjust({ item: items[0]?.id });
    spent.current = null;
  }, [queue, ready, chosen, gone]);

  // Whoever undoes a decision means to make another about the same item, so the next key must go to that one.
  const [decided, taken] = [useRef(), undone.use()];
  useLayoutEffect(() => {
    if (!decided.current || decided.current.revision !== taken.revision) return;
    spent.current = null;
    adjust({ item: decided.current.item });
  }, [taken]);

  function move(step) {
    const to = index < 0 ? 0 : index + step;
    if (stale) return;
    if (items[to]) adjust({ item: items[to].id });
    else if (to < 0 ? skip : skip + SIZE < totalCount)
      adjust({ skip: Math.max(0, skip + step * SIZE) || null, item: null });
  }
  function decide(item, { done, field, given }) {
    if (!ready || !may("REVIEW")) return;
    task.start(async () => {
      const at = items.indexOf(item);
      [spent.current, decided.current] = [queue, null];
      try {
        const { revision } = await commit(done, field, { ...given, dryRun: ["Boolean!", false] });
        decided.current = { revision, item: item.id };
        adjust({ item: (items[at + 1] ?? items[at - 1])?.id });
      } catch (error) {
        spent.current = null;
        complain(error);
      }
    });
  }
  const byKey = ({ key, repeat }) => repeat || index < 0 || decide(items[index], decisions(items[index])[key]);
  useKeys({ j: () => move(1), k: () => move(-1), a: byKey, r: byKey });

  const missing =
    gone && html`<p class="card" role="status">The item that this link names no longer waits for a decision.</p>`;
  if (!items.length) {
    return html`${missing}
      <${Empty} title=${kind === "DISMISSED" ? "No conflict has been dismissed" : "Nothing waits for a decision"}>
      Hypotheses, untrusted statements, sources that disagree and what consolidation proposes all come here.
    <//>`;
  }
  return html`
    ${missing}
    <ol class="stack" aria-label="Queue" aria-busy=${!ready || task.busy}>
      ${items.map(
        (item) =>
          html`<${Card} key=${item.id} item=${item} chosen=${item.id === chosen} decide=${decide}
          choose=${() => item.id === chosen || adjust({ item: item.id })} />`,
      )}
    </ol>
    <${Pager} name="skip" skip=${skip} size=${SIZE} total=${totalCount} also=${{ item: null }} />
  `;
}
