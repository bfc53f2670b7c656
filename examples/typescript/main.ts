// Writes, subscribes and recalls. Ada is fiction. With Doxa running: npm ci && npm run build && npm start
import { ask, graphql, subscribe } from "./doxa.js";

const Move = graphql(`
  mutation Move($space: String!, $town: String!, $from: Time!) {
    record(space: $space, claims: [{ subject: "Ada", predicate: "livesIn", object: $town, validFrom: $from }]) {
      revision
    }
  }
`);

const Homes = graphql(`
  subscription Homes($space: String!, $after: Int!) {
    commits(space: $space, where: { predicate: "livesIn" }, afterRevision: $after) {
      revision
      changed { object { name } validUntil }
    }
  }
`);

const Recall = graphql(`
  query Recall($space: String!, $question: String!) {
    space(name: $space) { recall(query: $question) { answer { text } } }
  }
`);

const space = process.argv[2] ?? `example-${crypto.randomUUID().slice(0, 8)}`;
const { record } = await ask(Move, { space, town: "Northwick", from: "2019" });

// With afterRevision, no commit is missed while the subscription is still connecting.
const heard = (["WebSocket", "SSE"] as const).map(async (transport) => {
  for await (const { commits } of subscribe(transport, Homes, { space, after: record!.revision })) {
    const homes = commits.changed.map((claim) => `${claim.object?.name} until ${claim.validUntil ?? "further notice"}`);
    return `${transport}, revision ${commits.revision}: ${homes.sort().join("; ")}`;
  }
});
await ask(Move, { space, town: "Southmere", from: "2023" });
console.log((await Promise.all(heard)).join("\n"));

const found = await ask(Recall, { space, question: "Where does Ada live?" });
console.log(found.space?.recall.answer.text);
