import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hi! I moved to Graz and I love the bread", ["I moved to Graz", "I love the bread"]),
        ("I'm allergic to eggs, soy and sesame.", [f"I'm allergic to {food}" for food in ("eggs", "soy", "sesame")]),
        ("I can't eat gluten or dairy.", ["I can't eat gluten", "I can't eat dairy"]),
        ("I like neither olives nor anchovies", ["I do not like olives", "I do not like anchovies"]),
        ("I don't drink or smoke", ["I don't drink", "I don't smoke"]),
        ("I never drink or use drugs", ["I never drink", "I never use drugs"]),
        ("I don't smoke, vape or gamble", ["I don't smoke", "I don't vape", "I don't gamble"]),
        ('I watched "Jaws" and "The End of Us".', ['I watched "Jaws"', 'I watched "The End of Us"']),
        ("I like cats but not dogs", ["I like cats", "I do not like dogs"]),
        (
            "I felt awful and humiliated after the talk",
            ["I felt awful after the talk", "I felt humiliated after the talk"],
        ),
        ("I love fish and chips", ["I love fish and chips"]),
        ("I'm an engineer at Spotify", ["I'm an engineer", "I work at Spotify"]),
        ("Since I'm diabetic, could you adapt this recipe?", ["I'm diabetic"]),
        ("what should i cook tonight, im pescatarian", ["I'm pescatarian"]),
        ("hi im tom im 34 and i live in derby", ["I'm tom", "I'm 34", "I live in derby"]),
        ("Just moved to Perth!", ["I just moved to Perth"]),
        ("Love spicy food, hate olives", ["I love spicy food", "I hate olives"]),
        ("I ❤️ hiking", ["I love hiking"]),
        ("i’m a dentist 🦷 lol", ["I’m a dentist"]),
        ("My wife is a doctor and she loves sailing.", ["My wife is a doctor", "My wife loves sailing"]),
        (
            "I have a brother called Luis. He works at Siemens.",
            ["I have a brother called Luis", "My brother Luis works at Siemens"],
        ),
        ("What can I get my dad? He loves fishing.", ["My dad loves fishing"]),
        ("I bought a Kindle and I love it.", ["I bought a Kindle", "I love my Kindle"]),
        ("People assume I'm Irish, but I'm Scottish.", ["I'm Scottish"]),
        ("I play golf and squash", ["I play golf", "I play squash"]),
        ("I like bacon wrapped figs", ["I like bacon wrapped figs"]),
        ("I have type 1 diabetes", ["I have type 1 diabetes"]),
        ("I work at Fennel & Co", ["I work at Fennel & Co"]),
        ("My aunt paints. She's been learning Greek.", ["My aunt paints", "My aunt has been learning Greek"]),
        ("I hate mornings", ["I hate mornings"]),
        ("My two sons would love that", ["I have two sons"]),
        ("Thanks for your help, I teach Latin", ["I teach Latin"]),
        ("What's your favourite food? Mine is ramen.", ["My favourite food is ramen"]),
        ("Suggest a wine, but I'm allergic to sulfites", ["I'm allergic to sulfites"]),
        (
            "I met my cousin Raúl yesterday. He is a firefighter.",
            ["I met my cousin Raúl yesterday", "My cousin Raúl is a firefighter"],
        ),
    ],
)
def test_a_message_gives_its_self_contained_clauses(facts, text, expected):
    assert facts(text) == expected


@pytest.mark.parametrize(
    ("previous", "text", "expected"),
    [
        ("Nice to meet you! Where are you based?", "Nairobi :)", ["I live in Nairobi"]),
        ("Could you tell me your name?", "It's Noor", ["My name is Noor"]),
        ("What do you do?", "electrician", ["I work as electrician"]),
        ("Do you have kids?", "Yes, two", ["I have two kids"]),
        ("Do you smoke?", "Nope", ["I do not smoke"]),
        ("Any allergies I should know about?", "shellfish", ["I am allergic to shellfish"]),
        ("Which team do you support?", "Celtic!", ["I support Celtic"]),
        ("How old is your daughter?", "She's six", ["My daughter is six"]),
        ("Have you been to Rome?", "I grew up there", ["I grew up in Rome"]),
        ("What do you build there?", "Our planner uses Redis.", ["Our planner uses Redis"]),
        ("Would you like a summary?", "Yes please", []),
        ("What's the capital of France?", "Paris", []),
        ("What's your name?", "why do you ask", []),
        ("May I ask where you live?", "Oslo", ["I live in Oslo"]),
        ("To get started, tell me your name.", "Joaquin", ["My name is Joaquin"]),
        ("Do you hike?", "Yes, the weather is lovely", ["I hike"]),
        ("Do you have kids?", "No, it never happened", ["I do not have kids"]),
        ("Do you have kids?", "Yes, I have two kids", ["I have two kids"]),
        ("Where do you live?", "Ghent, I keep bees", ["I live in Ghent", "I keep bees"]),
        ("I hope your kids are well.", "They play hockey", ["My kids play hockey"]),
        ("Porto is lovely. Have you been to Porto?", "I grew up there", ["I grew up in Porto"]),
    ],
)
def test_a_short_answer_is_read_with_its_question(facts, previous, text, expected):
    assert facts(text, previous=previous) == expected


def test_a_span_points_into_the_original_text(extract):
    text = "🙂 Hey,\r\nim a nurse. I like tea and figs"
    assert [text[slice(*c.span)] for c in extract(text).candidates] == ["im a nurse", "tea", "figs"]


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("I broke my wrist last night", "2026-03-10"),
        ("I saw the dentist the day before yesterday", "2026-03-09"),
        ("I had surgery two weeks ago", "2026-02-25"),
        ("Ran my first marathon last Sunday", "2026-03-08"),
        ("I'm flying to Tokyo on 3 May", "2026-05-03"),
        ("I flew to Tokyo on May 3rd", "2025-05-03"),
        ("We got married on June 14, 2019.", "2019-06-14"),
        ("Remind me about the vet next Tuesday", "2026-03-17"),
        ("I love long walks on Sunday mornings", "None"),
        ("I flew to Tokyo on 31 February", "None"),
    ],
)
def test_a_date_counts_from_the_message(only, text, day):
    assert str(only(text).event_date) == day
