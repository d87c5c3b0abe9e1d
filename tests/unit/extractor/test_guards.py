import pytest

NOTHING = {
    "small talk": [
        "lol nice",
        "I have no idea",
        "I'm back from lunch",
        "I agree with you",
        "My question is about tax",
        "I have two questions",
    ],
    "passing": [
        "I'm on my phone right now",
        "I'll try that",
        "I can bring snacks",
        "I'm running late",
        "I'm off",
        "I'm stuck in traffic",
        "I'm off to bed",
        "I'm on a call",
        "I'm having lunch",
    ],
    "unresolved": ["I love it!", "She lives in Oslo", "I hate your answer"],
    "question": ["do you know where i work", "I live in Paris, right?", "Do you think it will be needed anymore?"],
    "request": [
        "I need a recipe for lasagne",
        "Tell me a joke about my cat",
        "Answer in French this time",
        "Just for this answer, I prefer tables.",
        "Remind me what the capital of Peru is",
        "I need to know my balance",
    ],
    "hypothetical": [
        "If I were a doctor I would work in Kenya.",
        "I almost moved to Lille.",
        "I dreamt I was a pilot",
        "Had I stayed in Leeds, I'd know",
    ],
    "fiction": [
        "Picture this: I live in Monaco",
        "You are a knight. I am your squire and I live in Camelot.",
        "Imagine I'm a billionaire. I own three yachts.",
        "*draws sword* I am Sir Galahad",
    ],
    "pasted": [
        "Summarize this:\n\nI was born in Ohio. I worked as a miner.",
        "From: jo@example.com\nSubject: hi\n\nI love cats.",
        'How do you say "I am a doctor" in German?',
        "> I live in Dover\nis that right?",
        "Alice: I love pizza\nBob: I hate pizza",
    ],
    "code": ["```\nI live in Rome\n```", "def f():\n    # I live in Rome\n    return 1"],
    "not English": ["Je suis allergique aux noix", "Jag bor i Stockholm", "Я живу в Москве", "Me gusta el café"],
}


@pytest.mark.parametrize("text", [text for texts in NOTHING.values() for text in texts])
def test_it_leaves_nothing(extract, text):
    found = extract(text)
    assert (found.candidates, found.retractions) == ((), ())


@pytest.mark.parametrize("text", ["hello", "Thanks!", "Ha, thanks.", "ok", "Never mind", "Remove that", "No"])
def test_small_talk_leaves_the_last_fact_alone(extract, text):
    found = extract(text, own_previous="I work at Fjord Foods.")
    assert (found.candidates, found.retractions) == ((), ())


@pytest.mark.parametrize("gap", ["[redacted]", "[erased]"])
def test_a_clause_with_a_gap_goes_and_its_neighbour_stays(facts, gap):
    assert facts(f"the wifi pw is {gap} and i like jazz") == ["I like jazz"]
    assert facts(f"My PIN is {gap}. Always sign with {gap}. I ski.") == ["I ski"]
