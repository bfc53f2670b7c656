// The files that are being imported, sent one at a time.
import { call, Refusal } from "./api.js";
import { cell } from "./cell.js";
import { lookAgain, refresh } from "./live.js";

const MOST_BYTES = 2 ** 30;

/** They outlast the view, since an import goes on while the user looks elsewhere. */
export const uploads = cell([]);
let turn = Promise.resolve();

export function update(upload, changes) {
  Object.assign(upload, changes);
  uploads.set([...uploads.get()]);
}

async function send({ file, space }, options) {
  if (file.size > MOST_BYTES) throw new Refusal("LIMIT_EXCEEDED", "The file is over 1024 MiB. Use `doxa import`.");
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new Refusal("BAD_INPUT", "It cannot be read. It is a folder, or has changed since it was chosen.");
    });
  const query = new URLSearchParams([["name", file.name], ["space", space], ...options]);
  const headers = { "Content-Type": "application/octet-stream" };
  return (await call(`/import?${query}`, { method: "POST", headers, body: file })).imported;
}

export function enqueue(upload, options) {
  update(upload, {
    busy: true,
    error: null,
    report: null,
    undone: false,
    dry: options.some(([name]) => name === "dryRun"),
  });
  turn = turn.then(async () => {
    update(
      upload,
      await send(upload, options).then(
        (report) => ({ report, busy: false }),
        (error) => ({ error, busy: false }),
      ),
    );
    refresh();
    lookAgain();
  });
}

addEventListener("beforeunload", (event) => uploads.get().some((each) => each.busy) && event.preventDefault());
