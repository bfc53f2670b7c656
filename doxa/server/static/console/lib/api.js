// Requests to Doxa, and the key that goes with them.
import { cell } from "./cell.js";
import { belongTo, keepSecret, secret } from "./storage.js";

const SCOPES = ["READ", "WRITE", "REVIEW", "ADMIN"];

/** `key` describes the API key in use, and is null if keys are off. `locked` asks for one, and `why` says why. */
export const session = cell({});

export class Refusal extends Error {
  /** `details` are the extensions of the server's error. */
  constructor(code, message, details = {}) {
    super(message);
    Object.assign(this, { code, details });
  }
}

/** Whoever fills in a form has no use for the name of the variable that carried a field. */
const VARIABLE = /^Variable '\$\w+' has invalid value( at \S+)?: /;

export const refusalOf = ({ message, extensions }) =>
  new Refusal(extensions?.code, message.replace(VARIABLE, ""), extensions);

export function credentials() {
  return { "Doxa-Agent": "console", ...(secret() && { Authorization: `Bearer ${secret()}` }) };
}

export function may(scope) {
  const { key } = session.get();
  return !key || SCOPES.indexOf(key.scope) >= SCOPES.indexOf(scope);
}

/** An integer that a double cannot hold keeps its digits. */
export function parseJson(text) {
  const exact = (_, value, found) =>
    Number.isInteger(value) && !Number.isSafeInteger(value) && found ? JSON.rawJSON(found.source) : value;
  return JSON.parse(text, /\d{16}/.test(text) ? exact : undefined);
}

export async function call(path, options = {}) {
  const headers = { ...credentials(), ...options.headers };
  let answer;
  try {
    answer = parseJson(await (await fetch(path, { ...options, headers })).text());
  } catch (error) {
    if (options.signal?.aborted) throw error;
    throw new Refusal("UNAVAILABLE", "Doxa does not answer. Check that `doxa serve` is running.");
  }
  if (!answer.errors) return answer.data ?? answer;
  const refusal = refusalOf(answer.errors[0]);
  if (refusal.code === "UNAUTHENTICATED") {
    session.set({ locked: true, why: headers.Authorization && refusal.message });
    keepSecret(null);
  }
  throw refusal;
}

export function graphql(query, variables, signal) {
  const body = JSON.stringify({ query, variables });
  return call("/graphql", { method: "POST", headers: { "Content-Type": "application/json" }, body, signal });
}

export async function identify() {
  const key = (await graphql("{ ownKey { name scope } }")).ownKey;
  if (!key || belongTo(key.name)) session.set({ key, open: true });
}
