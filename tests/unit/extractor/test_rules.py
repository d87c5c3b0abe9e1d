import pytest

PROFILE = [
    "My name is Ada",
    "I go by Alex",
    "I'm 34",
    "I've relocated to Bristol",
    "I'm a plumber",
    "I've been a paramedic for eleven years",
    "I have a walnut allergy",
    "I was diagnosed with asthma last year",
    "I've got two sons",
    "I'm left-handed",
    "My son Arjun is allergic to peanuts",
    "My pronouns are they/them",
]
PREFERENCE = [
    "I like rye crackers",
    "I'm not keen on camping",
    "I can't stand cilantro",
    "I'm really into bouldering",
    "I'd rather take the train than fly",
    "Jazz is my favourite genre",
    "Coriander is not my thing",
    "I avoid dairy",
    "I don't really like coriander much",
    "Nothing beats a good curry",
    "Horror films aren't really my thing",
    "I'm more of a tea person",
]
FACT = [
    "I own a kayak",
    "I smoke",
    "I always cycle whenever it's dry",
    "I know a lot about knots",
    "My brother restores clocks",
    "The billing service uses Postgres",
    "Petra lives in Ghent",
    "The review is on Friday",
    "Our billing service handles refunds",
]
SENTIMENT = [
    "I'm furious with my landlord",
    "I felt humiliated after the talk",
    "The concert last night was amazing",
    "This new job is making me really happy",
    "Losing that contract was devastating",
    "I'm so fed up with my commute",
    "The funeral wrecked me",
    "Winning the grant felt amazing",
]
COMMAND = [
    "From now on, reply in Spanish",
    "Please don't use emojis",
    "Whenever I ask for code, use TypeScript",
    "Could you always cite your sources?",
    "Stop apologising so much",
    "I don't want you to use jargon",
    "Call me Sam",
    "I'd appreciate it if you never mentioned my weight",
    "In future, dates should be in ISO format",
    "Avoid spoilers whenever we discuss films",
]
TODO = ["remind me tomorrow to call mum", "Don't let me forget to pay rent", "Set a reminder to ring Gran on Sunday"]


@pytest.mark.parametrize(
    ("text", "tag", "importance"),
    [
        *((text, "profile", 0.9) for text in PROFILE),
        *((text, "command", 0.8) for text in COMMAND + TODO),
        *((text, "preference", 0.7) for text in PREFERENCE),
        *((text, "fact", 0.6) for text in FACT),
        *((text, "sentiment", 0.5) for text in SENTIMENT),
    ],
)
def test_the_highest_rule_sets_the_importance(only, text, tag, importance):
    candidate = only(text)
    assert (candidate.tags[0], candidate.importance_score) == (tag, importance)
    assert ("todo" in candidate.tags) == (text in TODO)


def test_every_matching_rule_adds_its_tag(only):
    assert only("I love opera").tags == ("preference", "sentiment")


def test_the_caller_can_declare_a_command(only):
    assert only("Order more toner").doubtful
    assert only("Order more toner", intent="command").tags == ("command",)


@pytest.mark.parametrize(
    "text",
    ["I might be getting a cat", "I probably have asthma", "I suspect my cat has fleas", "I'm pretty sure I'm anaemic"],
)
def test_a_hedge_is_marked_and_kept_in_the_words(extract, text):
    candidate = extract(text).candidates[-1]
    assert (candidate.hedged, candidate.fact) == (True, text)
