import pytest


@pytest.mark.parametrize(
    ("previous", "text", "expected"),
    [
        ("Nice to meet you! Where are you based?", "Nairobi :)", ["I live in Nairobi"]),
        ("Could you tell me your name?", "It's Noor", ["My name is Noor"]),
        ("What do you do?", "electrician", ["I work as electrician"]),
        ("Do you have kids?", "Yes, two", ["I have two kids"]),
        ("What's your favourite food?", "Mine is ramen", ["My favourite food is ramen"]),
        ("Do you smoke?", "Nope", ["I do not smoke"]),
        ("Any allergies I should know about?", "shellfish", ["I am allergic to shellfish"]),
        ("Which team do you support?", "Celtic!", ["I support Celtic"]),
        ("How old is your daughter?", "She's six", ["My daughter is six"]),
        ("What do you build there?", "Our planner uses Redis.", ["Our planner uses Redis"]),
        ("Would you like a summary?", "Yes please", []),
        ("What's the capital of France?", "Paris", []),
        ("What's your name?", "why do you ask", []),
        ("May I ask where you live?", "Oslo", ["I live in Oslo"]),
        ("To get started, tell me your name.", "Joaquin", ["My name is Joaquin"]),
        ("Do you hike?", "Yes, the weather is lovely", ["I hike", "The weather is lovely"]),
        ("Do you have kids?", "No, it never happened", ["I do not have kids", "It never happened"]),
        ("Do you have kids?", "Yes, I have two kids", ["I have two kids"]),
        ("Where do you live?", "Ghent, I keep bees", ["I live in Ghent", "I keep bees"]),
        ("I hope your kids are well.", "They play hockey", ["My kids play hockey"]),
        ("What should I call you?", "just Bea is fine", ["My name is Bea"]),
        ("Could I have your first name, please?", "Sure, Amara", ["My first name is Amara"]),
    ],
)
def test_a_short_answer_is_read_with_its_question(facts, previous, text, expected):
    assert facts(text, previous=previous) == expected
