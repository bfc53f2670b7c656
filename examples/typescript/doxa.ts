// Doxa's GraphQL, with types that gql.tada generates from its schema.
import { initGraphQLTada, type TadaDocumentNode } from "gql.tada";
import { print } from "graphql";
import { createClient as createEventClient } from "graphql-sse";
import { createClient as createSocketClient } from "graphql-ws";
import WebSocket from "ws";
import type { introspection } from "./graphql-env.js";

export const graphql = initGraphQLTada<{ introspection: introspection; scalars: { Time: string; JSON: unknown } }>();

const url = `${process.env.DOXA_URL ?? "http://127.0.0.1:7411"}/graphql`;
const key = process.env.DOXA_API_KEY;
const headers = { "Doxa-Agent": "typescript-example", ...(key ? { Authorization: `Bearer ${key}` } : {}) };

type Reply = { data?: unknown; errors?: readonly { message: string }[] };

function dataOf<Result>(reply: Reply): Result {
  if (reply.errors?.length) throw new Error(reply.errors[0].message);
  return reply.data as Result;
}

export async function ask<Result, Variables>(document: TadaDocumentNode<Result, Variables>, variables: Variables) {
  const response = await fetch(url, {
    method: "POST",
    headers: { ...headers, "Content-Type": "application/json" },
    body: JSON.stringify({ query: print(document), variables }),
  });
  return dataOf<Result>((await response.json()) as Reply);
}

export async function* subscribe<Result, Variables extends Record<string, unknown>>(
  transport: "WebSocket" | "SSE",
  document: TadaDocumentNode<Result, Variables>,
  variables: Variables,
) {
  // Neither library resumes where it left off, so a lost line is an error: subscribe again with afterRevision.
  const client =
    transport === "SSE"
      ? createEventClient({ url, headers, retryAttempts: 0 })
      : createSocketClient({
          url: url.replace(/^http/, "ws"),
          connectionParams: headers,
          webSocketImpl: WebSocket,
          retryAttempts: 0,
        });
  try {
    for await (const reply of client.iterate({ query: print(document), variables })) yield dataOf<Result>(reply);
  } finally {
    await client.dispose();
  }
}
