import re

from playwright.sync_api import expect

from tests.e2e.page.steps import button, post_facts, region
from tests.stacks import eventually


def test_a_memory_is_added_pinned_edited_archived_restored_and_deleted(page, visit, stored):
    visit("memories")
    toast = page.locator(".toast")
    page.get_by_role("button", name="Add").click()
    page.get_by_label("Fact").fill("Keeps bees")
    page.get_by_role("dialog").get_by_role("button", name="Add").click()

    page.get_by_role("slider").fill("0.25")
    expect(page.get_by_title("Importance, pinned")).to_be_visible()
    assert stored()["Keeps bees"]["importance_score"] == 0.25

    page.get_by_role("button", name="Edit").click()
    page.get_by_label("Fact").fill("Keeps hens")
    page.get_by_label("Tags").fill("farm, birds,")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".fact")).to_have_text("Keeps hens")
    assert set(stored()["Keeps hens"]["tags"]) == {"farm", "birds"}

    page.get_by_role("button", name="Archive").click()
    expect(page.locator(".fact")).to_have_count(0)
    page.get_by_label("Status").select_option("Archived")
    page.get_by_role("button", name="Restore").click()
    expect(toast).to_contain_text("Restored “Keeps hens”")
    assert stored()["Keeps hens"]["status"] == "active"

    page.get_by_label("Status").select_option("Current")
    page.get_by_role("link", name="Keeps hens").click()
    drawer = page.get_by_role("dialog", name="Memory", exact=True)
    expect(drawer.get_by_role("region", name="Timeline")).to_contain_text("Reworded from “Keeps bees”")
    drawer.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_text("No memories yet")).to_be_visible()
    expect(drawer).to_have_count(0)
    assert stored() == {}


def test_a_memory_shows_its_words_and_its_versions(page, visit, say):
    say("I live in Berlin.", timestamp="2024-01-05T10:00:00Z")
    [moved] = say("🎉🎉 Guess what! I moved to Munich. Any tips?", timestamp="2024-03-05T10:00:00Z")
    visit("memories", memory=moved["id"])
    expect(page.locator("mark")).to_have_text(re.compile(r"^I moved to Munich\.?$"))
    expect(page.locator(".timeline .fact")).to_have_text(["I live in Berlin", "I moved to Munich"])
    page.locator(".timeline .fact").first.click()
    expect(page.locator("mark")).to_have_text(["I moved to Munich", "I live in Berlin"])
    expect(region(page, "Ending")).to_contain_text("A rule read these words as its end")
    expect(region(page, "Details")).to_contain_text("It does not fade")

    page.keyboard.press("Escape")
    page.get_by_label("True on").fill("2024-02-01")
    expect(page.locator(".fact")).to_have_text(["I live in Berlin"])


def test_the_list_pages_filters_and_searches(page, visit, me):
    post_facts(me, "Locker {} is empty", 55)
    me.say("I love hiking.")
    visit("memories")
    expect(page.locator("li.memory")).to_have_count(50)
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("li.memory")).to_have_count(56)

    page.get_by_label("Tag").select_option("preference")
    expect(page.locator(".fact")).to_have_text(["I love hiking"])

    page.get_by_label("Tag").select_option("Any tag")
    page.get_by_role("searchbox").fill("hiking")
    expect(page.get_by_role("region", name="Messages")).to_contain_text("I love hiking.")
    best = page.locator("li.memory").first
    expect(best).to_contain_text("I love hiking")
    best.locator(".score summary").press("Enter")
    expect(best.locator(".score .key").last).to_be_visible()
    shares = [int(share) for share in re.findall(r"(-?\d+)%", best.locator(".score").inner_text())]
    assert abs(sum(shares) - 100) <= len(shares)  # Each is rounded, and the least are left out.


def test_an_edit_that_cannot_be_saved_stays_in_its_form(page, visit, say, provoked):
    provoked.append("ERR_INTERNET_DISCONNECTED")
    say("I love hiking.")
    visit("memories")
    page.get_by_role("button", name="Edit").click()
    page.get_by_label("Fact").fill("I love sailing")
    page.context.set_offline(True)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("This may be out of date")).to_be_attached()
    page.context.set_offline(False)
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".fact")).to_have_text("I love sailing")


def test_quick_key_presses_on_the_importance_all_count(page, visit, say, stored):
    say("I love hiking.")
    visit("memories")
    for _ in range(4):
        page.get_by_role("slider").press("ArrowLeft")
    eventually(lambda: stored()["I love hiking"]["importance_score"] == 0.5)
    expect(page.get_by_role("slider")).to_have_value("0.5")


def test_a_superseded_memory_shows_what_ended_it_and_is_restored(page, visit, api, user):
    facts = [{"user_id": user, "fact": fact, "key": "indent", "project": "atlas"} for fact in ("Tabs", "Spaces")]
    old, _ = (api.post("/memories", json=fact).json()["memory"] for fact in facts)
    visit("memories", memory=old["id"])
    drawer = page.get_by_role("dialog", name="Memory", exact=True)
    expect(drawer.get_by_role("region", name="Ending").locator("mark")).to_have_text("Spaces")
    expect(drawer.get_by_role("region", name="Details")).to_contain_text("indent")
    expect(drawer).to_contain_text("project atlas")
    button(drawer, "Restore").click()
    button(page, "Restore for good").click()
    expect(drawer.get_by_role("region", name="Ending")).to_have_count(0)

    page.keyboard.press("Escape")
    expect(page.locator(".fact")).to_have_text(["Spaces", "Tabs"])
    page.get_by_label("Status").select_option("Superseded")
    expect(page.get_by_text("No memory passes these filters")).to_be_visible()


def test_a_key_a_project_and_an_expiry_are_edited_and_filtered_by(page, visit, me):
    me.remember("Likes plums", project="birch")
    me.remember("Indents with tabs", tags=["house style"])
    visit("memories", tag="house style")
    expect(page.locator(".fact")).to_have_text(["Indents with tabs"])
    button(page, "Edit").click()
    form = page.get_by_role("dialog")
    for label, value in {"Key": "indent", "Project": "atlas", "Expires": "2999-03-01T12:00"}.items():
        form.get_by_label(label).fill(value)
    button(form, "Save").press("Enter")
    expect(page.locator("li.memory")).to_contain_text("until 1 Mar 2999")
    saved = me.memory("tabs")
    assert (saved["key"], saved["project"], saved["expires_at"]) == ("indent", "atlas", "2999-03-01T12:00:00Z")

    page.get_by_label("Tag", exact=True).select_option("Any tag")
    expect(page.locator(".fact")).to_have_count(2)
    page.get_by_label("Project").select_option("atlas")
    expect(page.locator(".fact")).to_have_text(["Indents with tabs"])


def test_a_user_with_only_archived_memories_is_not_called_new(page, visit, me):
    me.remember("Has a cold", expires_at="2020-01-01T00:00:00Z")
    visit("memories")
    expect(page.get_by_text("No memory is current")).to_be_visible()
    page.get_by_role("link", name="Show them all").click()
    page.get_by_role("link", name="Has a cold").click()
    expect(region(page, "Ending")).to_contain_text("It expired on 1 Jan 2020")


def test_a_search_goes_on_survives_reload_and_back_and_opens_a_message(page, visit, me):
    me.say(*(f"Is locker {number} free?" for number in range(12)), extract=False)
    visit("memories")
    page.get_by_role("searchbox").fill("free locker")
    hits = region(page, "Messages").locator(".excerpt")
    expect(hits).to_have_count(10)
    page.reload()
    expect(hits).to_have_count(10)
    page.get_by_role("link", name="Policy").click()
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("free locker")
    button(page, "Show more").click()
    expect(hits).to_have_count(12)
    expect(button(page, "Show more")).to_have_count(0)
    hits.last.click()
    expect(page.get_by_role("dialog", name="Message").locator("blockquote")).to_have_text(hits.last.inner_text())


def test_a_refusal_is_put_in_plain_words(page, visit, provoked):
    provoked.append("status of 422")
    visit("memories")
    button(page, "Add").click()
    page.get_by_label("Fact").fill(" ")
    page.get_by_label("Tags").fill("x" * 300)
    page.keyboard.press("Enter")
    expect(page.locator(".toast")).to_have_text("The fact can't be empty. A tag can have at most 256 characters.")
