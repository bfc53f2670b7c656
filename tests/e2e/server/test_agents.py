"""The header by which a request names its agent."""


def test_the_header_names_the_agent(served, memory):
    query = f'mutation {{ createSpace(space: "{memory.space}") {{ agent }} }}'
    answer = served.http.post("/graphql", json={"query": query}, headers={"Doxa-Agent": "Zo%C3%AB 2"})
    assert answer.json() == {"data": {"createSpace": {"agent": "Zoë 2"}}}
