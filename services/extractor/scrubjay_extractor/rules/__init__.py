"""The rules that make a clause a memory. To add one, write its file and list it here."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.rules import fact, preference, profile, sentiment
from scrubjay_extractor.rules.rule import Rule

RULES = (profile.RULE, preference.RULE, fact.RULE, sentiment.RULE)


def matching(meaning: Meaning) -> list[Rule]:
    """Most important first. A plain fact is what no closer rule describes."""
    matched = [rule for rule in RULES if rule.matches(meaning)]
    return [rule for rule in matched if rule is not fact.RULE or rule is matched[0]]
