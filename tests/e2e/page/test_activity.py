import json

from playwright.sync_api import expect

from tests.e2e.page.steps import button, region, rewrite
from tests.stacks import fail_messages


def tile(page, whose, name):
    return region(region(page, whose), name).locator("strong")


def test_training_shows_its_progress_and_the_counts_follow(page, visit, me):
    me.say("I love hiking.", "I live in Riga.", extract=False)
    visit("activity")
    expect(tile(page, "This user", "Memories")).to_have_text("0")
    expect(page.get_by_text("The pipeline is running")).to_be_visible()
    button(page, "Train").click()
    expect(page.locator(".job")).to_contain_text("2 of 2 messages in 1 conversation")
    expect(tile(page, "This user", "Memories")).to_have_text("2")


def test_other_users_failures_are_counted_explained_and_retried(page, visit, stack, named, user):
    for name in ("ana", "ben"):
        named(name).say("Hello")
    fail_messages(stack, tenant=user)
    visit("activity")
    expect(tile(page, "All users", "Failed")).to_have_text("2")
    expect(tile(page, "This user", "Failed")).to_have_text("0")
    failed = region(page, "Failed messages")
    expect(failed.locator(".badge")).to_have_text(["user ana", "the parser gave up", "user ben", "the parser gave up"])
    button(failed, "Retry all").click()
    expect(tile(page, "All users", "Processed")).to_have_text("2")
    expect(failed).to_have_count(0)


def test_jobs_that_began_elsewhere_are_shown_and_so_is_reading_again(page, visit, named):
    named("ana").job("/train")
    rewrite(page, r"/jobs\?", lambda jobs: [job.update(status="running") for job in jobs["items"]])
    rewrite(page, "/readyz", lambda readiness: readiness.update(rereading=40))
    visit("activity")
    jobs = region(page, "Jobs")
    expect(jobs).to_contain_text("40 messages to go")
    button(jobs, "Read again").click()
    expect(jobs.get_by_role("progressbar")).to_have_count(2)
    page.reload()
    expect(jobs.locator(".job")).to_contain_text(["Reading again for all users", "Training for “ana”"])


def test_a_frozen_gateway_is_not_shown_as_running(page, visit, stall):
    page.clock.install()
    visit("activity")
    pipeline = region(page, "Pipeline")
    expect(pipeline.locator(".badge").first).to_be_visible()
    expect(tile(page, "All users", "Backlog")).to_be_visible()
    stall("/readyz|/api/")
    page.clock.run_for(20_000)
    expect(pipeline).to_contain_text("not answering")
    expect(pipeline.locator(".green")).to_have_count(0)
    expect(region(page, "All users")).to_contain_text("This may be out of date")


def test_a_user_is_exported_and_erased_only_once_confirmed(page, visit, named):
    """No path can hold this user's id."""
    dots = named("..")
    dots.say("I love hiking.")
    visit("activity", user="..")
    with page.expect_download() as download:
        button(page, "Export").click()
    lines = [json.loads(line) for line in download.value.path().read_text().splitlines()]
    assert "I love hiking." in str(lines)

    page.get_by_role("button", name="Erase").click()
    confirm = button(page, "Erase for good")
    expect(confirm).to_be_disabled()
    page.get_by_label("Type the user's id").fill("..")
    confirm.press("Enter")
    expect(page.locator(".toast")).to_have_text("Erased 1 message and 1 memory")
    assert dots.texts() == []
