from playwright.sync_api import expect


def send(page, text):
    page.get_by_label("Message", exact=True).fill(text)
    expect(page.get_by_role("button", name="Send")).to_be_enabled()
    page.keyboard.press("Enter")
    expect(page.locator(".bubble").last).to_have_text(text)


def test_memories_appear_merge_and_supersede_beside_the_exact_block(page, visit, api, user):
    visit("try")
    for text in ["I live in Porto.", "I'm based in Porto.", "I moved to Oslo."]:
        send(page, text)
    expect(page.locator(".outcome .badge")).to_have_text(["New", "Merged", "Supersedes"])
    expect(page.locator(".outcome").last.locator(".superseded")).to_contain_text("Porto")

    block = api.post("/context", json={"user_id": user, "query": "I moved to Oslo."}).json()["text"]
    expect(page.locator(".context")).to_have_js_property("textContent", block)
    assert "Oslo" in block


def test_an_empty_installation_offers_the_demo_chat(page, api, user):
    key = api.post("/keys", json={"tenant": user}).json()["key"]
    page.goto(f"/#key={key}")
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
    expect(page.locator(".toast")).to_contain_text("100")
    expect(page.get_by_label("Message", exact=True)).to_have_value(too_long)
