"""GraphiQL. Its use of a key is tested with the service, which has keys."""

from playwright.sync_api import expect

from tests.support.console import run_in_graphiql


def test_a_subscription_shows_each_commit(page, memory):
    memory.add("Ada", "likes", "tea")
    page.goto("/graphql")
    result = run_in_graphiql(
        page, f'subscription {{ commits(space: "{memory.space}", afterRevision: 0) {{ revision }} }}'
    )
    expect(result).to_contain_text('"revision": 1')
    memory.add("Ada", "likes", "jam")
    expect(result).to_contain_text('"revision": 2')
