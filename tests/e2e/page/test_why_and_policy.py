from playwright.sync_api import expect

from tests.e2e.caller import ok
from tests.e2e.page.steps import button, region


def test_a_message_says_why_each_sentence_was_kept_dropped_or_withheld(page, visit, me, user):
    own = {"name": "mergers", "words": ["Bluebird"]}
    ok(me.api.put("/policy", json={"user_id": user, "never_store": [own]}))
    me.say("I live in Riga. What time is it? Bluebird closes in May.", conversation_id="..")
    visit("messages")
    expect(page.locator(".outcome .badge")).to_have_text(["New", "Withheld"])
    page.locator(".bubble").click()
    why = region(page, "Why")
    expect(why.locator(".badge")).to_have_text(["Kept", "Dropped", "Withheld"])
    expect(why).to_contain_text("because of: mergers")


def test_a_policy_is_set_for_all_and_for_one_and_what_was_stored_is_erased(page, visit, me):
    me.say("I work on Bluebird.", "I live in Riga.")
    visit("policy")
    everyone, one = region(page, "All users"), region(page, "This user")
    everyone.get_by_label("Religion").check()
    button(everyone, "Save").click()
    expect(one.get_by_label("Religion")).to_be_disabled()

    button(one, "Your own category").press("Enter")
    page.get_by_label("Name").fill("mergers")
    page.get_by_label("Words").fill("Bluebird, takeover")
    page.keyboard.press("Enter")
    button(one, "Save").press("Enter")
    expect(one.get_by_role("status")).to_contain_text("1 message and 1 memory from before")
    policy = me.get("/policy")
    assert policy["never_store"] == [{"name": "mergers", "words": ["Bluebird", "takeover"], "examples": []}]
    assert policy["tenant"]["never_store"] == ["religion"]

    button(one, "Erase what is stored…").press("Enter")
    page.get_by_role("combobox").select_option("mergers")
    button(page, "Erase for good").click()
    expect(page.locator(".toast")).to_contain_text("Erased")
    assert me.facts() == ["I live in Riga"]


def test_a_message_that_is_not_stored_does_not_just_vanish(page, visit, me, user):
    ok(me.api.put("/policy", json={"user_id": user, "paused": True}))
    visit("try")
    page.get_by_label("Message", exact=True).fill("I live in Riga.")
    page.keyboard.press("Enter")
    expect(page.locator(".toast")).to_have_text("Nothing was stored, because of: paused.")
