from fnmatch import fnmatchcase

import pytest


@pytest.mark.parametrize(
    ("denial", "new", "is_ended"),
    [
        ("I don't have kids", "I have a daughter", True),
        ("I have no pets", "We just adopted a puppy", True),
        ("I don't have a car", "I bought a car", True),
        ("I don't have a car", "I bought a car for my son", False),
        ("I have no pets", "My sister has a cat", False),
    ],
)
def test_having_one_ends_having_none_of_its_kind(only, denial, new, is_ended):
    assert (only(denial).position in only(new).refutes) == is_ended


@pytest.mark.parametrize(
    ("old", "new", "is_ended"),
    [
        ("I play darts", "I used to play darts", True),
        ("I go to yoga on Tuesdays", "I no longer go to yoga", True),
        ("I also work at Lidl", "I no longer work at Lidl", True),
        ("I have a Subaru Forester", "I got rid of my car", True),
        ("I have a boyfriend", "We split up", True),
        ("I'm a plumber", "I retired", True),
        ("I'm vegetarian", "I eat chicken now", True),
        ("We use Kafka", "We migrated to RabbitMQ", True),
        ("I live in Bern", "I moved to Canada", True),
        ("I live in Portugal", "I moved to Porto", False),
        ("I have fond memories of fixing cars with my dad", "I sold my car", False),
        ("I feel overwhelmed at work", "I don't feel overwhelmed", False),
        ("I use Vim", "I might switch to Emacs", False),
    ],
)
def test_a_change_names_the_other_slots_that_it_ends(only, extract, old, new, is_ended):
    found = extract(new)
    named = [*found.candidates[0].ends, *(position for taken in found.retractions for position in taken.positions)]
    assert any(fnmatchcase(only(old).position.slot, position.slot) for position in named) == is_ended
