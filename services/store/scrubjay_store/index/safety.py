"""Which facts a reply can do harm by not knowing: allergies, conditions, medicines and diets, anybody's."""

import re

from scrubjay.english.signs import denies
from scrubjay_store.domain.records import Content

_ALWAYS = re.compile(
    r"allerg|intoleran(?:t\b|ce)|anaphyla|epi-?pen|co?eliac|pacemaker|wheelchair|inhaler|insulin|warfarin|blood.thinn|dialysis"
    r"|breastfeed|\d ?mc?g\b"
)
_CONDITIONS = (
    r"asthma|diabet|epilep|seizure|pregnant|cancer|leuka?emia|lupus|crohn|parkinson|alzheimer|dementia|arthritis|colitis"
    r"|sclerosis|fibrosis|migraine|eczema|ana?emi[ac]|ha?emophili|hypertens|blood pressure|thyroid|bipolar|schizo|autis"
    r"|depression|anorexi|bulimi|immunocompromised|alcoholic|disabilit|disease|disorder|syndrome|condition\b|deficiency"
    r"|(?:hiv|copd|ibs|adhd|ptsd|ocd|gout|deaf|(?:colou?r.?)?blind)\b"
    r"|(?:heart|kidney|liver) (?:failure|problem|trouble)|antidepressant|chemo|medication"
    r"|vegan|vegetarian|pescatarian|halal|kosher|(?:gluten|dairy|nut).free"
)
# Having one, and not reading about it or running for it.
_HAVING = re.compile(
    r"(?:\b(?:ha(?:ve|s)|got|am|im|is|are|takes?|on|suffers? from|(?:diagnosed|liv(?:es?|ing)) with)"
    r"|(?:\bi|we|he|they)['’](?:m|s|re))"
    rf"(?: (?!(?:about|for|in|of|to|\w+ing)\b)[\w-]+){{0,4}} (?:{_CONDITIONS})"
)
_CONDITION = re.compile(_CONDITIONS)
BARE_WORDS = 4
"""So few words with no claim in them only name it: "Sugar diabetes, type 2"."""


def bears_on_safety(content: Content) -> bool:
    fact = content.fact.lower()
    if content.claim.negated or (content.lasts == "past" and "diagnos" not in fact and "allerg" not in fact):
        return False
    is_bare = content.claim.predicate == "states" and len(fact.split()) <= BARE_WORDS and not denies(fact)
    return bool(_ALWAYS.search(fact) or (_CONDITION.search(fact) and (is_bare or _HAVING.search(fact))))
