from playwright.sync_api import expect

from tests.e2e.caller import ok
from tests.e2e.page.steps import button, region, rewrite, send
from tests.stacks import fail_messages


def test_memories_appear_merge_and_supersede_beside_the_exact_block(page, visit, api, user):
    visit("try")
    for text in ["I live in Porto.", "I'm based in Porto.", "I moved to Oslo."]:
        send(page, text)
    expect(page.locator(".outcome .badge")).to_have_text(["New", "Merged", "Supersedes"])
    expect(page.locator(".outcome").last.locator(".superseded")).to_contain_text("Porto")

    block = api.post("/context", json={"user_id": user, "query": "I moved to Oslo."}).json()
    expect(page.locator(".context")).to_have_js_property("textContent", block["text"])
    expect(region(page, "Context block")).to_contain_text(f"{block['tokens']} tokens")
    assert "Oslo" in block["text"]


def test_an_empty_installation_offers_the_demo_chat(page, api):
    page.goto(f"/#key={api.headers['X-API-Key']}")
    page.get_by_role("button", name="Play the demo chat").click()
    expect(page.locator(".outcome").filter(has_text="Supersedes").filter(has_text="Bristol")).to_contain_text("Leeds")
    page.get_by_role("link", name="Memories").click()
    expect(page.get_by_role("region", name="Memories")).to_contain_text("I moved to Bristol")


def test_a_refused_message_is_explained_and_not_lost(page, visit, provoked):
    provoked.append("status of 422")
    visit("try")
    too_long = "word " * 20_001
    page.get_by_label("Message", exact=True).fill(too_long)
    page.keyboard.press("Enter")
    expect(page.locator(".toast")).to_have_text("The message can have at most 100,000 characters.")
    expect(page.get_by_label("Message", exact=True)).to_have_value(too_long)


def test_a_message_that_waits_says_why_and_resolves(page, visit):
    down = {"ready": False, "checks": {"extractor": "No extractor worker is connected."}}
    rewrite(page, "/readyz", lambda readiness: readiness.update(down))
    outage = [True]
    rewrite(page, r"/messages\?", lambda found: [m.update(status="pending") for m in found["items"] if outage])
    visit("try")
    send(page, "I live in Porto.")
    expect(region(page, "Chat")).to_contain_text("still being processed")
    expect(region(page, "Chat")).to_contain_text("No extractor worker is connected.")
    outage.clear()
    expect(page.locator(".outcome")).to_contain_text("I live in Porto")


def test_a_message_that_failed_says_so_and_an_erased_one_goes(page, visit, stack, me, user):
    page.clock.install()
    visit("try")
    send(page, "What time is it in Porto?")
    turn = page.locator(".turn")
    expect(turn).to_contain_text("No memory comes from this")
    fail_messages(stack, tenant=user)
    page.clock.fast_forward(3000)
    expect(turn).to_contain_text("This could not be read: the parser gave up")
    button(turn, "Retry").click()
    expect(turn).to_contain_text("No memory comes from this")

    ok(me.try_call("DELETE", "/users"))
    page.clock.fast_forward(3000)
    expect(page.locator("main")).not_to_contain_text("time is it")


def test_nothing_of_one_key_reaches_the_next(page, visit, stall, api, user):
    bound = ok(api.post("/keys", json={"user_id": "ben"}))["key"]
    visit("try")
    send(page, "I live in Porto.")
    expect(button(page, "Send")).to_be_disabled()
    stall("/messages$")
    with page.expect_request("**/messages"):
        send(page, "I keep a diary.")
    with page.expect_event("requestfailed", lambda sent: sent.method == "POST" and sent.url.endswith("/messages")):
        button(page, "Sign out").click()
    assert "user=" not in page.url
    page.get_by_label("API key").fill(bound)
    page.keyboard.press("Enter")
    expect(button(page, "User: ben")).to_be_visible()
    page.get_by_role("link", name="Try it").click()
    expect(page.get_by_text("Nothing is remembered yet")).to_be_visible()
    expect(page.locator(".bubble, .toast")).to_have_count(0)
