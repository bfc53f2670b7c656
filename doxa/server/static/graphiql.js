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
const fetcher = GraphiQL.createFetcher({ url: "/graphql", enableIncrementalDelivery: false });
ReactDOM.createRoot(document.getElementById("graphiql")).render(
  React.createElement(GraphiQL, { fetcher, defaultQuery, defaultHeaders }),
);
