// The files that are being imported, sent one at a time.
import { call, Refusal, refusalOf } from "./api.js";
import { cell } from "./cell.js";
import { lookAgain, refresh } from "./live.js";

const MOST_BYTES = 2 ** 30;

/**
 * They outlast the view, since an import goes on while the user looks elsewhere. Each has its own `options`: for each
 * parameter of /import a text, with a line for each value. `sent` has those that its `report` or `error` is about.
 */
export const uploads = cell([]);
let turn = Promise.resolve();
let count = 0;

export function update(upload, changes) {
  Object.assign(upload, changes);
  uploads.set([...uploads.get()]);
}

export const linesOf = (text = "") => text.split("\n").filter((each) => each.trim());

const extensionOf = (name) => /\.[^.]*$/.exec(name)?.[0].toLowerCase();

/** From parameters as the server gives them, each with a list. */
function optionsOf({ dryRun, space, ...parameters }) {
  return Object.fromEntries(Object.entries(parameters).map(([name, values]) => [name, values.join("\n")]));
}

async function post({ file, name, space }, options) {
  if (file.size > MOST_BYTES) throw new Refusal("LIMIT_EXCEEDED", "The file is over 1024 MiB. Use `doxa import`.");
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new Refusal("BAD_INPUT", "It is a folder, or has changed since it was chosen. Choose the file again.");
    });
  const given = Object.entries(options).flatMap(([name, text]) => linesOf(text).map((each) => [name, each]));
  const query = new URLSearchParams([["name", name], ["space", space], ...given]);
  const headers = { "Content-Type": "application/octet-stream" };
  return call(`/import?${query}`, { method: "POST", headers, body: file });
}

/** `work` gives the changes to the upload. */
function enqueue(upload, busy, work) {
  update(upload, { busy });
  turn = turn.then(async () => {
    update(upload, { ...(await work().catch((error) => ({ error }))), busy: null });
    refresh();
    lookAgain();
  });
}

/** `once` has options for this attempt alone. A wide table that has no mapping gets the one that Doxa proposes. */
export function send(upload, dry, once = {}) {
  const sent = upload.options;
  update(upload, { error: null, report: null, dry, sent });
  enqueue(upload, dry ? "Checking…" : "Importing…", async () => {
    try {
      const { imported } = await post(upload, { ...sent, ...once, dryRun: String(dry) });
      return { report: imported, error: imported.error && refusalOf(imported.error), stored: upload.stored || !dry };
    } catch (error) {
      const proposal = error.details?.proposal;
      // An import whose answer was lost may have stored any part of the file.
      if (error.code === "UNAVAILABLE" && !dry) return { error, stored: true };
      if (!proposal) throw error;
      return { table: proposal, options: optionsOf(proposal.parameters) };
    }
  });
}

/** A snapshot can end claims, so it is previewed first. */
export function add(file, space, { dryRun, ...options }) {
  const upload = { id: ++count, file, name: file.name, space, options };
  uploads.set([upload, ...uploads.get()]);
  send(upload, Boolean(dryRun || options.snapshot));
}

/**
 * A file's name is its source, and is what ties its attempts together. So once some of it may be stored, a corrected
 * copy goes under the same name, unless its extension says that it has another format.
 */
export function replace(upload, file) {
  const name = upload.stored && extensionOf(file.name) === extensionOf(upload.name) ? upload.name : file.name;
  update(upload, { file, name, stored: upload.stored && name === upload.name, table: null });
  send(upload, upload.dry || Boolean(upload.options.snapshot));
}

/** Gets the table's `header` and `sample`. Its options then include the mapping that its source has. */
export function fetchSample(upload) {
  enqueue(upload, "Reading…", async () => {
    const { table } = await post(upload, { ...upload.options, sampleOnly: "true" });
    return { table, options: { ...upload.options, ...optionsOf(table.mapping) } };
  });
}

addEventListener("beforeunload", (event) => uploads.get().some((each) => each.busy) && event.preventDefault());
