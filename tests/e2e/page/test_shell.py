import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.e2e.page.steps import button


def test_the_link_signs_in_and_leaves_the_key_in_no_address(page, stack):
    addresses = []
    page.on("request", lambda sent: addresses.append(sent.url))
    page.goto(f"/#key={stack.api_key}")
    expect(page.get_by_role("navigation")).to_be_visible()
    addresses += page.evaluate("navigation.entries().map(entry => entry.url)")
    assert not any(stack.api_key in address for address in addresses)

    page.reload()
    page.get_by_role("button", name="Sign out").click()
    page.reload()
    expect(page.get_by_label("API key")).to_be_visible()


def test_the_form_refuses_a_wrong_key_and_takes_the_right_one(page, stack, provoked):
    provoked.append("status of 401")
    page.goto("/")
    page.get_by_label("API key").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("wrong, revoked or expired")
    expect(page.get_by_label("API key")).to_be_focused()

    page.get_by_label("API key").fill(f" {stack.api_key} ")
    page.keyboard.press("Enter")
    expect(page.get_by_role("navigation")).to_be_visible()


def test_a_read_only_key_bound_to_an_agent_opens_its_user_and_offers_no_changes(page, api, user, say):
    say("I love hiking.")
    say("I love chess.", scope="agent", agent_id="other")
    key = api.post("/keys", json={"user_id": user, "agent_id": "coach", "read_only": True}).json()["key"]
    page.goto(f"/#key={key}")
    expect(page.locator(".fact")).to_have_text(["I love hiking"])
    expect(page.get_by_role("slider")).to_be_disabled()
    expect(page.get_by_role("button", name=re.compile("Add|Edit|Archive|Delete"))).to_have_count(0)

    page.get_by_role("link", name="Activity").click()
    expect(page.get_by_role("region", name="Backlog")).to_be_visible()
    expect(page.get_by_role("button", name=re.compile("Train|Export|Erase|Read again"))).to_have_count(0)


def test_a_user_is_picked_and_a_memory_opened_by_keyboard(page, visit, user, say):
    say("I love hiking.")
    visit("memories", user="nobody")
    expect(page.get_by_text("No memories yet")).to_be_visible()
    page.get_by_role("button", name="User: nobody").press("Enter")
    expect(page.get_by_label("User id")).to_be_focused()
    page.keyboard.insert_text(user)
    expect(page.get_by_role("option", name=user)).to_be_visible()
    page.keyboard.press("Enter")

    fact = page.get_by_role("region", name="Memories").get_by_role("link", name="I love hiking")
    fact.press("Enter")
    expect(page.get_by_role("dialog", name="Memory")).to_be_visible()
    page.keyboard.press("Escape")
    expect(fact).to_be_focused()


def test_a_new_id_opens_itself_and_a_longer_one_only_by_choice(page, visit, named):
    named("joanna").say("Hello")
    visit("try", user="nobody")
    for current, keys, picked in [("nobody", [], "jo"), ("jo", ["ArrowDown"], "joanna")]:
        button(page, f"User: {current}").click()
        page.get_by_role("combobox").fill("jo")
        expect(page.get_by_role("option")).to_have_text(["jonew user", "joanna"])
        for key in keys:
            page.keyboard.press(key)
        expect(page.get_by_role("option", selected=True).locator(".clip")).to_have_text(picked)
        page.keyboard.press("Enter")
        expect(button(page, f"User: {picked}")).to_be_focused()


def test_a_bound_key_opens_its_own_user_whatever_the_address_says(page, visit, api):
    visit("memories", key=api.post("/keys", json={"user_id": "ben"}).json()["key"], q="someone else's search")
    expect(button(page, "User: ben")).to_be_visible()
    expect(page.get_by_text("No memories yet")).to_be_visible()
    expect(page.get_by_text("read-only")).to_have_count(0)


def test_every_view_fits_a_phone(page, visit, say):
    say(f"I live in Riga. My website is {'w' * 200}.")
    page.set_viewport_size({"width": 360, "height": 700})
    visit("try")
    expect(page.locator(".examples")).to_be_visible()
    box, tabs = page.locator(".composer").bounding_box(), page.get_by_role("navigation").bounding_box()
    assert box["y"] + box["height"] <= tabs["y"]
    for view, content in {
        "Try it": ".context",
        "Memories": "li.memory",
        "Messages": ".bubble",
        "Graph": "canvas",
        "Policy": ".choices",
        "Activity": ".tiles",
    }.items():
        page.get_by_role("navigation").get_by_role("link", name=view).click()
        expect(page.locator(content).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 360, view
        page.wait_for_function("() => scrollY === 0")
        page.evaluate("scrollTo(0, 200)")


def test_the_theme_follows_the_system_until_it_is_switched(page, visit):
    page.emulate_media(color_scheme="dark")
    visit("try")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.get_by_role("button", name="Switch theme").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "light")


def test_a_lost_connection_is_named_and_can_be_retried(page, visit, provoked):
    provoked.append("ERR_INTERNET_DISCONNECTED")
    visit("try")
    expect(page.get_by_text("The block is empty")).to_be_visible()
    page.context.set_offline(True)
    page.get_by_role("link", name="Graph").click()
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    page.context.set_offline(False)
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_text("There is nothing to draw")).to_be_visible()


def test_the_api_reference_needs_no_key_and_no_other_host(page):
    page.goto("/docs/")
    page.get_by_text("/api/v1/search").click()
    expect(page.get_by_text("where do I live")).to_be_visible()
    page.get_by_text("/api/v1/search").click()
    page.get_by_text("/healthz").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table tbody .response-col_status")).to_have_text("200")


@pytest.mark.parametrize("path", ["/", "/docs", "/static/page.js", "/static/index.html"])
def test_files_come_with_a_strict_policy(stack, path):
    policy = httpx.get(stack.url + path).raise_for_status().headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("path", ["/static/%2e%2e/page.py", "/static/..%2fpage.py", "/static/fonts", "/static/%00"])
def test_nothing_but_the_bundle_is_served(stack, path):
    assert httpx.get(stack.url + path).status_code == 404
