"""One real Chromium for all of the page's tests. Each test fails if the console is not clean."""

import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright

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
def page(browser, stack, provoked):
    complaints = []

    def hear(line):
        if line.type in ("warning", "error"):
            complaints.append(f"{line.text} at {line.location['url']}")

    with browser.new_context(base_url=stack.url, reduced_motion="reduce", locale="en-GB", timezone_id="UTC") as context:
        page = context.new_page()
        page.on("console", hear)
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on("request", lambda sent: sent.url.startswith(stack.url) or complaints.append(f"fetched {sent.url}"))
        yield page
    assert [complaint for complaint in complaints if not any(part in complaint for part in provoked)] == []


@pytest.fixture
def user(user):
    """An id that only survives if it is encoded in full."""
    return f"{user}/Zoë?a=1&b#%41+"


@pytest.fixture
def visit(page, stack, user):
    def open_view(view, **fields):
        page.goto("/#" + urlencode({"key": stack.api_key, "user": user, "view": view} | fields))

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
