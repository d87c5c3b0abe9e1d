import pytest

from tests.unit.extractor.examples import replaces


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("I live in Bern", "We've relocated to Basel"),
        ("I live in Bern", "I moved to Canada"),
        ("I live in Bern", "I left Bern last year"),
        ("I work at Acme", "I got laid off"),
        ("I work as a chef", "I retired last month"),
        ("I work at Acme", "I'm unemployed"),
        ("The review is on 4 May", "The review has been postponed to 11 May"),
        ("Our office is in Bern", "Our office is in Thun now"),
        ("I'm 28", "Whoops, I'm 38, not 28"),
        ("I'm 29", "I just turned 30"),
        ("I'm vegetarian", "I've gone vegan"),
        ("I'm vegan", "I eat meat now"),
        ("I smoke", "I quit smoking"),
        ("I go to yoga on Tuesdays", "I no longer go to yoga"),
        ("I like chess", "I used to like chess"),
        ("I like cats more than dogs", "I like dogs more than cats"),
        ("I prefer dark mode", "I prefer light mode"),
        ("I have a Honda Civic", "I sold my car"),
        ("I have a dog named Rex", "My dog died"),
        ("I'm dating Chris", "Chris and I broke up"),
        ("I use Vim", "I switched to Emacs"),
        ("I swim twice a week", "I swim three times a week now"),
        ("My dentist appointment is on Monday", "My dentist appointment is on Thursday"),
        ("The launch is on Friday", "The launch got pushed to Monday"),
        ("The party is on Saturday", "The party is cancelled"),
        ("Our database is MySQL", "We switched our database to Postgres"),
        ("My sister Ola lives in Lodz", "Ola moved to Gdansk"),
        ("Always answer in Polish", "From now on answer in German"),
        ("Always use emojis", "Stop using emojis"),
        ("I work at Nokia", "Nokia let me go"),
        ("I work at Nokia", "Nokia laid me off last week"),
        ("I work at Nokia", "I'm at Globex now"),
        ("I work at Nokia", "I quit last month"),
        ("I work at Nokia", "I finally quit my Nokia job"),
        ("My name is Ann", "My name is Anne"),
        ("My surname is Brown", "My surname is Browne"),
        ("Our mascot is Bob", "Our mascot is Tim"),
        ("I earn 50k a year", "I earn 58k a year"),
        ("I'd rather have cats than dogs", "I'd rather have dogs than cats"),
        ("I'd pick tea over coffee", "I'd pick coffee over tea"),
        ("I prefer to walk rather than drive", "I prefer to drive rather than walk"),
        ("I don't like jogging", "I've started to like jogging again"),
        ("I'm a teacher", "I quit teaching"),
        ("I'm learning Spanish", "I gave up on Spanish"),
        ("I have a dog", "We had to rehome the dog"),
        ("I'm single", "I have a girlfriend now"),
        ("My favourite food is pizza", "Sushi has become my favourite food"),
        ("My phone number is 555-0101", "My new number is 555-0199"),
        ("I pay 900 in rent", "I pay 950 in rent"),
    ],
)
def test_a_change_replaces_the_old_claim(only, extract, old, new):
    assert replaces(extract(new), only(old))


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
