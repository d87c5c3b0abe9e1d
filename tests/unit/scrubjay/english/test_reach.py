import pytest

from scrubjay.english.reach import is_for_all_projects


@pytest.mark.parametrize(
    ("sentence", "following", "expected"),
    [
        ("In any repo of mine, never commit for me", "", True),
        ("short answers, always, whatever repo", "", True),
        ("for all my python projects: use a virtualenv", "", True),
        ("no emoji, here or anywhere else", "", True),
        ("It's not specific to this repo: never apply", "", True),
        ("Test first.", "That goes for every codebase.", True),
        ("Indent with tabs.", "Never push, in any project.", False),
        ("All projects in this solution target net8", "", False),
        ("Show the owner on every project page", "", False),
        ("Log each project's id", "", False),
        ("Rename Pen to Run everywhere", "", False),
    ],
)
def test_only_plain_words_take_a_rule_out_of_its_project(sentence, following, expected):
    assert is_for_all_projects(sentence, following) is expected
