import { secret, takeStamp } from "./console/lib/storage.js";
import { createClient } from "./vendor/graphql-ws.js";

const defaultQuery = `# Ctrl-Enter runs a query. This one reads
# the fictional data of: doxa serve --demo
# A key goes under Headers: "Bearer KEY".
{
  space(name: "demo") {
    claims(
      where: {
        subject: "Ada Example"
        predicate: "livesIn"
      }
      when: { anytime: true }
    ) {
      nodes {
        object { name }
        validFrom
        validUntil
        evidence { source quote }
      }
    }
  }
}
`;

const defaultHeaders = '{\n  "Authorization": ""\n}';
const socket = `${location.origin.replace("http", "ws")}/graphql`;

/** With no key under Headers, it uses the console's. */
function fetcher(request, options) {
  const given = new Headers(options?.headers);
  if (!given.get("Authorization")) given.delete("Authorization");
  if (secret() && !given.has("Authorization")) given.set("Authorization", `Bearer ${secret()}`);
  const headers = Object.fromEntries(given);
  const wsClient = createClient({ url: socket, connectionParams: headers, retryAttempts: 0 });
  const send = GraphiQL.createFetcher({ url: "/graphql", enableIncrementalDelivery: false, wsClient });
  return send(request, { ...options, headers });
}

// Its history holds queries and their headers, so that stays in the tab, and goes when anyone signs out.
takeStamp();
const forcedTheme = parent.document.documentElement.dataset.theme;
ReactDOM.createRoot(document.getElementById("graphiql")).render(
  React.createElement(GraphiQL, { fetcher, defaultQuery, defaultHeaders, forcedTheme, storage: sessionStorage }),
);
