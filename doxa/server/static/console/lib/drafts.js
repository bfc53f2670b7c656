// What has been typed and not sent. Each tab has its own drafts, which outlast its views and a reload.
import { session } from "./api.js";
import { cell } from "./cell.js";

const PREFIX = "doxa.draft.";

/** By their names in the storage. A draft is an object. One that the storage had no room for is `unsaved`. */
const drafts = cell(
  new Map(
    Object.keys(sessionStorage)
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => [key, JSON.parse(sessionStorage.getItem(key))]),
  ),
);

/** The drafts of one view, by space and name. */
export function draftsOf(view) {
  const prefixOf = (space) => `${PREFIX}${JSON.stringify([session.get().key?.name, view, space])}.`;
  return {
    get: (space, name) => drafts.get().get(prefixOf(space) + name),
    use: (space, name) => drafts.use().get(prefixOf(space) + name),
    /** With null, it discards the draft. */
    keep: (space, name, draft) => keep(prefixOf(space) + name, draft),
    useNames(space) {
      const prefix = prefixOf(space);
      return [...drafts.use().keys()].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    },
  };
}

function keep(key, draft) {
  const all = new Map(drafts.get());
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
