"""The rules that make a clause a memory. To add one, write its file and list it here."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.rules import fact, preference, profile, sentiment

RULES = {"profile": profile, "preference": preference, "fact": fact, "sentiment": sentiment}


def matching(meaning: Meaning) -> tuple[str, ...]:
    """The tags, most important first. A plain fact is what no closer rule describes."""
    tags = [tag for tag, rule in RULES.items() if rule.matches(meaning)]
    return tuple(tag for tag in tags if tag != "fact" or tag == tags[0])
