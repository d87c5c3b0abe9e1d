import json

from playwright.sync_api import expect
from pymongo import MongoClient


def test_training_shows_its_progress_and_the_counts_follow(page, visit, api, user):
    turns = [{"role": "user", "content": "I love hiking."}, {"role": "user", "content": "I live in Riga."}]
    api.post("/messages", json={"user_id": user, "messages": turns, "extract": False, "wait": True}).raise_for_status()
    visit("activity")
    memories = page.get_by_role("region", name="Memories").locator("strong")
    expect(memories).to_have_text("0")
    expect(page.get_by_text("The pipeline is running")).to_be_visible()
    page.get_by_role("button", name="Train").click()
    expect(page.locator(".progress")).to_contain_text("Done: 2 of 2 messages in 1 conversation")
    expect(memories).to_have_text("2")


def test_a_failed_message_is_shown_with_its_reason_and_retried(page, visit, stack, say, user):
    text = f"Hello from {user}"
    say(text)
    with MongoClient(stack.settings.mongo_url.get_secret_value()) as mongo:
        failure = {"$set": {"status": "failed", "error": "the parser gave up"}}
        assert mongo[stack.settings.namespace].messages.update_one({"text": text}, failure).modified_count == 1
    visit("activity")
    failed = page.get_by_role("region", name="Failed messages")
    expect(failed).to_contain_text("the parser gave up")
    failed.get_by_role("button", name="Retry all").click()
    expect(page.get_by_role("region", name="Processed").locator("strong")).to_have_text("1")
    expect(failed).to_have_count(0)


def test_a_user_is_exported_and_erased_only_once_confirmed(page, visit, say, stored, user):
    say("I love hiking.")
    visit("activity")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    lines = [json.loads(line) for line in download.value.path().read_text().splitlines()]
    assert "I love hiking." in str(lines)

    page.get_by_role("button", name="Erase").click()
    confirm = page.get_by_role("button", name="Erase for good")
    expect(confirm).to_be_disabled()
    page.get_by_label("Type the user's id").fill(user)
    confirm.click()
    expect(page.locator(".toast")).to_have_text("Erased 1 message and 1 memory")
    assert stored() == {}
