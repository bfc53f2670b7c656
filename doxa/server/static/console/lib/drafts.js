// What has been typed and not applied. Each tab has its own drafts, which outlast its views and a reload.
import { session } from "./api.js";
import { cell } from "./cell.js";

const PREFIX = "doxa.draft.";

/**
 * By their names in the storage. A draft has its `text`, and as `base` the stored document that it began from.
 * `previewed` is how many claims its last preview changed. One that the storage had no room for is `unsaved`.
 */
const drafts = cell(
  new Map(
    Object.keys(sessionStorage)
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => [key, JSON.parse(sessionStorage.getItem(key))]),
  ),
);

const prefixOf = (space) => `${PREFIX}${JSON.stringify([session.get().key?.name, space])}.`;

export const draftOf = (space, name) => drafts.get().get(prefixOf(space) + name);
export const useDraft = (space, name) => drafts.use().get(prefixOf(space) + name);

export function useDraftNames(space) {
  const prefix = prefixOf(space);
  return [...drafts.use().keys()].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

/** With null, it discards the draft. */
export function keepDraft(space, name, draft) {
  const [key, all] = [prefixOf(space) + name, new Map(drafts.get())];
  sessionStorage.removeItem(key);
  if (draft) all.set(key, { ...draft, unsaved: !save(key, { ...draft, unsaved: false }) });
  else all.delete(key);
  drafts.set(all);
}

function save(key, draft) {
  try {
    sessionStorage.setItem(key, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}

addEventListener("beforeunload", (event) => {
  if ([...drafts.get().values()].some((each) => each.unsaved)) event.preventDefault();
});
