"""Erasure markers hold a digest of a position, so a claim that moved to another position would escape its erasure.

These are the positions that release 0.1.0 gives. Do not update them.
"""

import pytest

from scrubjay.candidates import Position

SAID = [
    ("My name is Ada", "user|name", "ada"),
    ("I go by Sam", "user|name", "sam"),
    ("I'm 34", "user|age", "34"),
    ("I'm from Leeds", "user|comes_from", "leed"),
    ("I was born in Cork", "user|past born|in cork|", ""),
    ("I grew up in Turku", "user|past grew_up|turku|", ""),
    ("I live in Bern", "user|lives_in", "bern"),
    ("I live in Canada", "user|lives_in|region", "canada"),
    ("I moved to Oslo", "user|lives_in", "oslo"),
    ("I moved from Hull to Ely", "user|lives_in", "eli"),
    ("We relocated to Basel", "user|lives_in", "basel"),
    ("I work at Acme", "user|works_at", "acm"),
    ("I also work at Lidl", "user|works_at|lidl", ""),
    ("I started at Globex", "user|works_at", "globex"),
    ("I joined Google", "user|works_at", "googl"),
    ("I quit my job at Acme", "user|works_at", "acm"),
    ("I'm a nurse", "user|works_as", "nurs"),
    ("I study at Uppsala University", "user|studies_at", "uppsala universiti"),
    ("I'm vegan", "user|diet", "vegan"),
    ("I'm married", "user|marital_status", "marri"),
    ("I'm dating Robin", "user|partner", "robin"),
    ("I'm allergic to figs", "user|allergic_to|fig", ""),
    ("I have asthma", "user|has|asthma", ""),
    ("I speak Welsh", "user|speaks|welsh", ""),
    ("I take metformin", "user|takes|metformin", ""),
    ("I love hiking", "user|likes|hike", ""),
    ("I hate olives", "user|likes|oliv", ""),
    ("I used to like chess", "user|past like|chess|", ""),
    ("I prefer tea over coffee", "user|prefers|coffe or tea", "tea"),
    ("I prefer window seats", "user|prefers|seat|seat", "window"),
    ("I avoid dairy", "user|avoids|dairi", ""),
    ("I drive a Volvo", "user|drives", "volvo"),
    ("I have two kids", "user|has|kid", "2"),
    ("I have a dog named Rex", "user|has|dog name rex", ""),
    ("I don't have a car", "user|has|car", ""),
    ("I sold my car", "user|has|car", ""),
    ("I smoke", "user|smoke|", ""),
    ("I quit smoking", "user|smoke|", ""),
    ("I don't eat meat", "user|eats|meat", ""),
    ("I use Vim", "user|uses|vim", ""),
    ("I switched to Emacs", "user|uses|emac", ""),
    ("I swim twice a week", "user|swim|week", "2"),
    ("I play tennis on Sundays", "user|play|tenni on sunday", ""),
    ("I earn 50k a year", "user|earn|year", "50000"),
    ("I keep my passport in the desk", "user|keep|passport in desk", ""),
    ("I went to Rome in May", "user|past go|to rome in may|", ""),
    ("I had surgery two weeks ago", "user|past has|surgeri|2026-02-25", ""),
    ("I'm flying to Tokyo next Tuesday", "user|fli|to tokyo next tuesday|2026-03-17", ""),
    ("I'm planning to learn Greek", "user|future learn|greek|", ""),
    ("I need to renew my permit", "user|need|to renew permit", ""),
    ("I'm furious with my landlord", "user|be|furious with landlord", ""),
    ("I might be getting a cat", "user|get|cat", ""),
    ("My wife is Ana", "wife|name", "ana"),
    ("My sister Ola lives in Lodz", "sister ola|lives_in", "lodz"),
    ("My son is allergic to peanuts", "son|allergic_to|peanut", ""),
    ("My dog died", "dog|alive|", ""),
    ("My favourite film is Alien", "favorit film|is", "alien"),
    ("My birthday is on 4 May", "birthday|when", "4 may"),
    ("My phone number is 555-0101", "number|is", "555 0101"),
    ("Our budget is 40k", "budget|is", "40000"),
    ("Our office is in Bern", "offic|where", "bern"),
    ("Dana is my manager", "dana|works_as", "manag"),
    ("The standup is at 9am", "standup|when", "9:00"),
    ("The billing service uses Postgres", "bill servic|uses|postgr", ""),
    ("Always answer in Polish", "user|instruction||language", "polish"),
    ("Never use emojis", "user|instruction|emoji|", ""),
    ("Call me Sam", "user|called", "sam"),
    ("Remind me to call the vet tomorrow", "user|todo|call vet tomorrow 2026-03-12", ""),
]
POSTED = [
    ("User lives in Oslo", "user|lives_in", "oslo"),
    ("Is vegan", "user|diet", "vegan"),
    ("The user's name is Bo", "user|name", "bo"),
    ("Likes tea and figs", "user|states|likes tea and figs", ""),
    ("Ticket 4412 is open", "ticket 4412|be|open", ""),
    ("Tengo un perro", "user|states|tengo un perro", ""),
]


@pytest.mark.parametrize(("text", "slot", "value"), SAID)
def test_a_claim_keeps_its_released_position(only, text, slot, value):
    assert only(text).position == Position(slot, value)


@pytest.mark.parametrize(("text", "slot", "value"), POSTED)
def test_a_posted_fact_keeps_its_released_position(only, text, slot, value):
    assert only(text, verbatim=True).position == Position(slot, value)
