import re

from playwright.sync_api import expect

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
    page.get_by_label("Status").select_option("With archived")
    page.get_by_role("button", name="Restore").click()
    expect(toast).to_have_text("Restored")
    assert stored()["Keeps hens"]["status"] == "active"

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
    expect(page.locator("mark")).to_have_text(["I live in Berlin", "I moved to Munich"])

    page.keyboard.press("Escape")
    page.get_by_label("True on").fill("2024-02-01")
    expect(page.locator(".fact")).to_have_text(["I live in Berlin"])


def test_the_list_pages_filters_and_searches(page, visit, api, user):
    for number in range(55):
        locker = {"user_id": user, "fact": f"Locker {number} is empty", "key": f"locker {number}"}
        api.post("/memories", json=locker).raise_for_status()
    turns = [{"role": "user", "content": "I love hiking."}]
    api.post("/messages", json={"user_id": user, "messages": turns, "wait": True}).raise_for_status()
    visit("memories")
    expect(page.locator("li.memory")).to_have_count(50)
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("li.memory")).to_have_count(56)

    page.get_by_label("Tag").select_option("Preference")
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


def test_a_conflict_is_settled_with_one_click(page, visit, say, stored):
    say("The launch is on Monday.", name="Ana")
    say("The launch is on Friday.", name="Ben")
    visit("memories")
    conflicts = page.get_by_role("region", name="Conflicts")
    expect(conflicts.get_by_role("article")).to_have_count(2)
    conflicts.get_by_role("article").filter(has_text="Monday").get_by_role("button", name="Keep this").click()
    expect(conflicts).to_have_count(0)
    assert {fact: memory["status"] for fact, memory in stored().items()} == {
        "The launch is on Monday": "active",
        "The launch is on Friday": "archived",
    }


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
    drawer.get_by_role("button", name="Restore").click()
    expect(drawer.get_by_role("region", name="Ending")).to_have_count(0)

    page.keyboard.press("Escape")
    expect(page.locator(".fact")).to_have_text(["Spaces", "Tabs"])
    page.get_by_label("Project").fill("birch")
    expect(page.get_by_text("No memory passes these filters")).to_be_visible()
