"""A page in Chromium, on the server that the tests share."""

import pytest

from tests.support.browser import chromium, page_of


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, served):
    with page_of(browser, served.url) as page:
        yield page


@pytest.fixture
def visit(page, memory):
    return lambda path: page.goto(f"/#/{memory.space}/{path}")
