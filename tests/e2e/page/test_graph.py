import re

import pytest
from playwright.sync_api import expect

from tests.e2e.page.steps import button, post_facts, region
from tests.stacks import eventually

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


def hover_over(page, text):
    """Moves the pointer from the canvas's middle outwards until a tooltip holds the text."""
    canvas = page.locator(".canvas[aria-busy=false]")
    box = canvas.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    steps = sorted(((dx, dy) for dx in range(-60, 61, 6) for dy in range(-60, 61, 6)), key=lambda s: abs(complex(*s)))
    for dx, dy in steps:
        page.mouse.move(x + dx, y + dy)
        page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        if page.get_by_role("tooltip").filter(has_text=text).count():
            return
    raise AssertionError(f"no tooltip holds {text!r}")


def test_an_entity_opens_with_its_relations_and_memories(page, visit, say):
    say("Tomas Berg works at Halcyon Robotics.")
    visit("graph")
    expect(page.get_by_role("img", name="A graph of 3 nodes")).to_be_visible()
    page.get_by_role("searchbox").fill("halc")
    expect(page.get_by_role("complementary").get_by_role("link")).to_have_count(1)
    page.get_by_role("link", name="Halcyon Robotics").press("Enter")
    file = page.get_by_role("complementary", name="Entity", exact=True)
    expect(file).to_contain_text("Tomas Berg works at Halcyon Robotics")
    region(file, "Relations").locator(".evidence").click()
    expect(page.locator("mark")).to_contain_text("Tomas Berg")


def test_opening_an_entity_adds_its_older_memories_until_they_are_deleted(page, visit, say, provoked):
    provoked.append("status of 404")
    say("Tomas Berg works at Halcyon Robotics.", timestamp="2024-01-05T10:00:00Z")
    say("I love hiking.")
    # Cheaper than storing 500 newer memories.
    page.route(re.compile(r"/graph\?(?!.*around=)"), lambda route: route.continue_(url=route.request.url + "&limit=1"))
    visit("graph")
    expect(page.get_by_role("img", name="A graph of 1 node ")).to_be_visible()
    page.get_by_role("link", name="Tomas Berg").click()
    expect(page.get_by_role("img", name="A graph of 4 nodes")).to_be_visible()

    page.locator(".fact").click()
    button(page, "Delete").click()
    button(page, "Delete for good").click()
    expect(page.get_by_role("img", name="A graph of 1 node ")).to_be_visible()
    expect(page.locator("main")).not_to_contain_text("Tomas")


def test_an_entitys_file_goes_on_past_its_first_page(page, visit, me):
    post_facts(me, "Tomas Berg rents locker {}", 51)
    visit("graph", node=me.entities()["Tomas Berg"]["id"])
    expect(page.locator(".fact")).to_have_count(50)
    button(page, "Show more").click()
    expect(page.locator(".fact")).to_have_count(51)


@pytest.mark.parametrize("context_options", [{"has_touch": True}])
def test_a_tap_on_an_edge_shows_its_evidence(page, visit, say):
    say("I love hiking.", name="Ana")
    visit("graph")
    # Two nodes: the middle of the canvas is on the edge between them.
    canvas = page.locator(".canvas[aria-busy=false]")
    eventually(lambda: canvas.tap() or region(page, "Edge").count())
    region(page, "Edge").get_by_role("link", name="I love hiking").tap()
    expect(page.get_by_role("dialog", name="Memory")).to_be_visible()


def test_markup_stays_text_everywhere(page, visit, api, user):
    fact = f"Likes {MARKUP}"
    message = {"role": "user", "name": MARKUP, "content": "I love hiking."}
    reply = api.post("/messages", json={"user_id": user, "messages": [message], "source": MARKUP, "wait": True})
    memory = reply.json()["results"][0]["memory"]
    api.put(f"/memories/{memory['id']}", json={"fact": fact, "tags": [MARKUP]}).raise_for_status()
    injected = page.locator("b, img[src=x]")

    visit("graph")
    # Two nodes: the middle of the canvas is on the edge between them.
    hover_over(page, "involves")
    expect(page.get_by_role("tooltip").locator("blockquote")).to_have_text(fact)
    expect(injected).to_have_count(0)
    hover_over(page, "person")
    expect(page.get_by_role("tooltip").locator("strong")).to_have_text(MARKUP)
    expect(injected).to_have_count(0)
    page.mouse.down()
    page.mouse.up()
    expect(page.get_by_role("complementary").get_by_role("heading", level=2)).to_have_text(MARKUP)

    page.get_by_role("link", name=fact).click()
    expect(page.locator("figcaption")).to_contain_text(MARKUP)
    expect(injected).to_have_count(0)
    page.keyboard.press("Escape")

    for view, shown in {"Memories": ".fact", "Try it": ".context"}.items():
        page.get_by_role("link", name=view).click()
        expect(page.locator(shown)).to_contain_text("onerror=alert(1)")
        expect(injected).to_have_count(0)
