"""Double clicks, and two people at work on the same memory."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.e2e.caller import ok, turn
from tests.e2e.page.steps import button, region
from tests.stacks import eventually


def dispute(me, subject):
    """Between two agents."""
    days = {"planner": "Monday", "scheduler": "Friday"}
    return [me.teach(turn(f"The {subject} is on {day}."), agent_id=agent)[0] for agent, day in days.items()]


def state(me, subject):
    me.remember(f"Organises the {subject}", key=subject)


@pytest.mark.parametrize(
    ("add_row", "label", "rows"), [(state, "Archive", "li.memory"), (dispute, "Keep this", ".sides")]
)
def test_a_double_click_makes_one_change_that_is_named_and_can_be_undone(page, visit, me, add_row, label, rows):
    for subject in ("launch", "review"):
        add_row(me, subject)
    page.clock.install()
    visit("memories")
    expect(page.locator(rows).filter(has=button(page, label))).to_have_count(2)
    expect(page.locator(".loading")).to_have_count(0)
    box = button(page, label).first.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    changes = []
    page.on("request", lambda sent: sent.method != "GET" and changes.append(sent.url))

    # The page's time stands still, so the rows move between the clicks however slow the machine is.
    page.clock.pause_at(datetime.now(UTC) + timedelta(hours=1))
    page.mouse.click(*spot)
    eventually(lambda: page.clock.run_for(1) or page.locator(rows).count() == 1)
    page.clock.run_for(150)
    page.mouse.click(*spot)
    page.clock.resume()

    [archived] = me.facts(mode="archived")
    expect(page.locator(".toast")).to_contain_text(f"rchived “{archived}”")
    button(page, "Undo").click()
    expect(page.locator(rows)).to_have_count(2)
    assert (len(changes), me.facts(mode="archived"), "memory=" in page.url) == (2, [], False)


def test_undo_works_within_a_drawer(page, visit, me):
    visit("memories", memory=me.remember("Keeps bees")["id"])
    button(page.get_by_role("dialog"), "Archive").click()
    expect(region(page, "Ending")).to_contain_text("archived by hand")
    button(page, "Undo").click()
    expect(region(page, "Ending")).to_have_count(0)


def test_a_conflict_names_its_agents_and_is_not_settled_twice(page, visit, me, provoked):
    provoked.append("status of 409")
    _, friday = dispute(me, "launch")
    visit("memories")
    sides = region(page, "Conflicts").get_by_role("article")
    expect(sides).to_contain_text(["agent scheduler", "agent planner"])
    ok(me.api.post(f"/memories/{friday['id']}/settle", json={}))
    button(sides.last, "Keep this").click()
    expect(page.locator(".toast.error")).to_contain_text("in no conflict now")
    expect(sides).to_have_count(0)
    assert me.facts() == ["The launch is on Friday"]


def test_an_edit_outlives_someone_elses_and_is_saved_once_theirs_was_shown(page, visit, me):
    memory = me.remember("Keeps bees")
    visit("memories")
    button(page, "Edit").click()
    page.get_by_label("Fact").fill("Keeps hens")
    me.edit(memory, fact="Keeps goats", tags=["farm"], status="archived")
    button(page, "Save").press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Theirs: Keeps goats")
    expect(page.locator("li.memory")).to_have_count(0)
    expect(page.get_by_label("Fact")).to_have_value("Keeps hens")

    button(page, "Save mine instead").click()
    expect(page.locator(".toast")).to_contain_text("Saved “Keeps hens”")
    assert me.memory("hens", mode="history")["tags"] == ["farm"]
