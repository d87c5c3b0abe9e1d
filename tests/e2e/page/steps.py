"""What several of the page's tests do."""

import re
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect


def region(within, name):
    return within.get_by_role("region", name=name, exact=True)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def send(page, text):
    page.get_by_label("Message", exact=True).fill(text)
    expect(button(page, "Send")).to_be_enabled()
    page.keyboard.press("Enter")
    expect(page.locator(".bubble").last).to_have_text(text)


def post_facts(me, wording, amount):
    """Each under a key of its own, so that none replaces or repeats another."""
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: me.remember(wording.format(number), key=str(number)), range(amount)))


def rewrite(page, pattern, change):
    """Has `change` alter each JSON reply to a GET whose address matches."""

    def answer(route):
        if route.request.method != "GET":
            return route.fallback()
        change(body := route.fetch().json())
        return route.fulfill(json=body)

    page.route(re.compile(pattern), answer)
