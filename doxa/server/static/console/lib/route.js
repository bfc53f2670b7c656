// What is shown is in the URL: #/SPACE/VIEW/ID?NAME=VALUE
import { cell } from "./cell.js";

function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

function read() {
  const [, path, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/s);
  const [space, view, id] = path.split("/").map(decoded);
  return { space, view: view || "ask", id, params: Object.fromEntries(new URLSearchParams(query)) };
}

export const route = cell(read());
let pending;

addEventListener("hashchange", () => {
  clearTimeout(pending);
  pending = null;
  route.set(read());
});

export function href(view, id, params = {}, space = route.get().space) {
  const query = new URLSearchParams(Object.entries(params).filter(([, value]) => value != null && value !== ""));
  return `#/${[space, view, id].filter(Boolean).map(encodeURIComponent).join("/")}${query.size ? `?${query}` : ""}`;
}

/** This view, with some parameters changed. */
export function here(changes = {}) {
  const { view, id, params } = route.get();
  return href(view, id, { ...params, ...changes });
}

/** Another view, at the times that are chosen now. */
export function meanwhile(view, id, more) {
  const { at, revision } = route.get().params;
  return href(view, id, { at, revision, ...more });
}

function flush() {
  if (pending) history.replaceState(null, "", here());
  clearTimeout(pending);
  pending = null;
}

export function go(url) {
  flush();
  location.hash = url;
}

/** Changes parameters with no new entry in the history. Browsers ration writes to it, and a slider makes many. */
export function adjust(changes) {
  const params = Object.entries({ ...route.get().params, ...changes }).filter(([, value]) => value != null);
  route.set({ ...route.get(), params: Object.fromEntries(params.map(([name, value]) => [name, String(value)])) });
  pending ??= setTimeout(flush, 350);
}

addEventListener("click", flush, true);
addEventListener("beforeunload", flush);

export function whole(text, otherwise = null) {
  return /^\d{1,9}$/.test(text ?? "") ? Number(text) : otherwise;
}
