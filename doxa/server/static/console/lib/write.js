// Mutations, and the notice that reports one and offers to undo it.
import { graphql } from "./api.js";
import { cell } from "./cell.js";
import { lookAgain, refresh } from "./live.js";
import { route } from "./route.js";

export const WAITS = "Nothing has changed yet: this waits for review.";

/** `text`, with `warnings`, and `undo` or `failed`. It is `pending` while its write is under way. */
export const notice = cell(null);

/** The `revision` that was last undone from a notice. */
export const undone = cell({});

/** The notice of the commit that was asked for last. Only that commit is offered to be undone. */
let latest = null;

/** `given` has a type and a value for each argument. */
export async function mutate(field, given, fields, space = route.get().space) {
  // From now on, "undo" would be taken to mean this write.
  if (!given.dryRun?.[1] && notice.get()?.undo) notice.set(null);
  const all = Object.entries({ space: ["String!", space], ...given });
  const declared = all.map(([name, [type]]) => `$${name}: ${type}`);
  const passed = all.map(([name]) => `${name}: $${name}`);
  const variables = Object.fromEntries(all.map(([name, [, value]]) => [name, value]));
  return (await graphql(`mutation (${declared}) { ${field}(${passed}) { ${fields} } }`, variables))[field];
}

/**
 * Makes a commit, and says `done`, which may be a function of it. An undo that is asked for while the commit is under
 * way is carried out once it has been made. If it fails, nothing is undone.
 */
export async function commit(done, field, given, fields = "", space = route.get().space) {
  const reversible = !["revert", "createSpace"].includes(field);
  const sent = mutate(field, given, `revision altered operation warnings ${fields}`, space);
  let unwanted = false;
  function undoSoon() {
    unwanted = true;
    notice.set({ text: "Saving, and then undoing…", pending: true });
  }
  const own = (latest = { text: "Saving…", pending: true, undo: reversible && undoSoon });
  notice.set(own);
  const made = await sent.finally(() => latest === own && notice.get()?.pending && notice.set(null));

  const text = made.altered ? (done.call?.(null, made) ?? done) : "Nothing changed.";
  const undo = reversible && made.altered && (() => revert(made.revision, text, space));
  if (undo && unwanted) undo();
  else if (latest === own) notice.set({ text, warnings: made.warnings, undo });
  else if (made.warnings.length) warnOfEarlier(text, made.warnings);
  refresh();
  lookAgain();
  return made;
}

/** A slow commit that a later one has overtaken leaves that one's notice in place. */
function warnOfEarlier(text, warnings) {
  const shown = notice.get();
  notice.set(shown ? { ...shown, warnings: [...(shown.warnings ?? []), text, ...warnings] } : { text, warnings });
}

function revert(revision, text, space) {
  const done = (made) => (made.operation === "PROPOSE" ? WAITS : `Undone: “${text}”`);
  const undo = () => revert(revision, text, space);
  const sent = commit(done, "revert", { target: ["RevertTarget!", { revision }] }, "", space);
  const own = latest;
  sent.then(
    () => undone.set({ revision }),
    ({ message }) =>
      notice.set({ text: `Not undone: “${text}”`, warnings: [message], failed: true, undo: latest === own && undo }),
  );
}

export function complain(error) {
  notice.set({ text: error.message, failed: true });
}
