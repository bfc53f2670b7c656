// Follows the commits of the space that is shown.
import { createClient } from "../../vendor/graphql-ws.js";
import { credentials, graphql } from "./api.js";
import { cell } from "./cell.js";

const REST_MS = 400;
const RETRY_MS = 2000;
const HEAD = "query ($space: String!) { space(name: $space) { revision } }";
const COMMITS = `subscription ($space: String!, $after: Int) {
  commits(space: $space, afterRevision: $after) { revision } }`;

/** Of `space`: whether it has been `found`, whether the subscription is `live`, and any `error`. */
export const link = cell({});
/** Counts up when what is shown may be out of date. */
export const beat = cell(0);

export const refresh = () => beat.set(beat.get() + 1);

let resting = false;
let owed = false;

function refreshSoon() {
  if (resting) return void (owed = true);
  [resting, owed] = [true, false];
  refresh();
  setTimeout(() => {
    resting = false;
    if (owed) refreshSoon();
  }, REST_MS);
}

let wake = () => {};

/** After a write that may have made the space. */
export const lookAgain = () => wake();

/** Gives a function that stops it. */
export function follow(space) {
  const url = `${location.origin.replace("http", "ws")}/graphql`;
  let client;
  let stopped = false;
  const tell = (state) => stopped || link.set({ ...link.get(), ...state });

  async function listen() {
    const { revision } = (await graphql(HEAD, { space })).space;
    if (stopped) return;
    if (link.get().found) refreshSoon();
    tell({ found: true, error: null });
    const on = { connected: () => tell({ live: true }) };
    client = createClient({ url, connectionParams: credentials, retryAttempts: 0, on });
    for await (const _ of client.iterate({ query: COMMITS, variables: { space, after: revision } })) refreshSoon();
  }

  link.set({ space });
  (async () => {
    while (!stopped) {
      await listen().catch((error) => {
        if (["NOT_FOUND", "FORBIDDEN", "BAD_INPUT"].includes(error.code)) tell({ found: false });
        tell({ error: error instanceof Error ? error : null });
      });
      tell({ live: false });
      if (stopped) return;
      await new Promise((resolve) => setTimeout((wake = resolve), RETRY_MS));
    }
  })();
  return () => {
    stopped = true;
    client?.dispose().catch(() => {});
  };
}
