"""One real Chromium for all of the page's tests. Each test fails if the console is not clean."""

import re
import shutil
from contextlib import suppress
from urllib.parse import urlencode

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.e2e.caller import Caller
from tests.stacks import api_client

expect.set_options(timeout=30_000)


# Playwright's event loop must be gone before any other folder's async tests run.
@pytest.fixture(scope="package")
def browser():
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not chromium:
        pytest.skip("the page's tests need Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def provoked():
    """Parts of the complaints that a test expects. On a busy machine, any test may see the pipeline not ready."""
    return ["/readyz"]


@pytest.fixture
def context_options():
    return {}


@pytest.fixture
def page(browser, stack, provoked, context_options):
    complaints = []

    def hear(line):
        if line.type in ("warning", "error"):
            complaints.append(f"{line.text} at {line.location['url']}")

    options = {"reduced_motion": "reduce", "locale": "en-GB", "timezone_id": "UTC"} | context_options
    with browser.new_context(base_url=stack.url, **options) as context:
        page = context.new_page()
        page.on("console", hear)
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on("request", lambda sent: sent.url.startswith(stack.url) or complaints.append(f"fetched {sent.url}"))
        yield page
        page.unroute_all(behavior="ignoreErrors")
    assert [complaint for complaint in complaints if not any(part in complaint for part in provoked)] == []


@pytest.fixture
def stall(page):
    """`stall(pattern)` leaves the requests whose address matches unanswered."""
    held = []
    yield lambda pattern: page.route(re.compile(pattern), lambda route: held.append(route))
    page.unroute_all(behavior="ignoreErrors")
    for route in held:
        with suppress(Error):
            route.abort("aborted")


@pytest.fixture
def user(user):
    """An id that only survives if it is encoded in full."""
    return f"{user}/Zoë?a=1&b#%41+"


@pytest.fixture
def api(api, stack, user):
    """On a tenant of the test's own, since the page shows every user's failures and jobs."""
    with api_client(stack) as client:
        client.headers["X-API-Key"] = api.post("/keys", json={"tenant": user}).raise_for_status().json()["key"]
        yield client


@pytest.fixture
def named(api):
    """`named(user_id)`: another user of that tenant."""
    return lambda user_id: Caller(api, user_id)


@pytest.fixture
def visit(page, api, user):
    def open_view(view, **fields):
        page.goto("/#" + urlencode({"key": api.headers["X-API-Key"], "user": user, "view": view} | fields))

    return open_view


@pytest.fixture
def say(api, user):
    """Sends one message, and returns its memories."""

    def send(content, *, name=None, timestamp=None, **fields):
        message = {"role": "user", "content": content, "name": name, "timestamp": timestamp}
        reply = api.post("/messages", json={"user_id": user, "messages": [message], "wait": True} | fields)
        return [result["memory"] for result in reply.raise_for_status().json()["results"]]

    return send


@pytest.fixture
def stored(api, user):
    """The user's memories, by fact."""

    def read():
        reply = api.get("/memories", params={"user_id": user, "mode": "history"})
        return {memory["fact"]: memory for memory in reply.raise_for_status().json()["items"]}

    return read
