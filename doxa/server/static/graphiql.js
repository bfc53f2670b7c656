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

// Inside the console, it has the console's key and theme.
function fetchWithKey(url, options) {
  const headers = new Headers(options.headers);
  const secret = sessionStorage.getItem("doxa.key") ?? localStorage.getItem("doxa.key");
  if (secret && !headers.get("Authorization")) headers.set("Authorization", `Bearer ${secret}`);
  return fetch(url, { ...options, headers });
}

const forcedTheme = parent.document.documentElement.dataset.theme;
const fetcher = GraphiQL.createFetcher({ url: "/graphql", enableIncrementalDelivery: false, fetch: fetchWithKey });
ReactDOM.createRoot(document.getElementById("graphiql")).render(
  React.createElement(GraphiQL, { fetcher, defaultQuery, defaultHeaders, forcedTheme }),
);
