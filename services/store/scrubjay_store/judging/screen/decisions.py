"""From a model's chances to what becomes of a candidate."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from scrubjay.candidates import IMPORTANCES, Candidate, Position, Reason
from scrubjay.english.signs import numbers_in
from scrubjay_store.judging.screen.foreign import RULES, SLOTS

Chances = Mapping[str, float]

DROPPED: tuple[Reason, ...] = ("task", "chatter", "elsewhere")
WORTH_KEEPING = 0.3
"""Under a half, since a lost fact costs more than an idle one."""
WHOLE_SENTENCE = 0.5
"""In other languages, where no rule has left out requests first."""
BENEFIT_OF_THE_DOUBT = 0.2
"""Enough where the extractor has recognised a profile fact or a taste, which is evidence too. Also where the doubt is
only whose world it is about, since a clause seldom tells a friend from a character."""
SURE = 0.6
"""What an instruction needs, as it reaches every prompt, and an unanchored fact that may be talk of the task."""
BESIDE_REQUEST = 0.85
"""In a message that asks for help, a doubtful statement mostly just sets the scene."""
MAYBE_TASK = 1 / 3
NO_PROFILE = 0.1
"""The rule for profile facts is strict already, so the model overrules it only when it gives them less than this."""
SURE_OF_PROFILE = 0.85
SURE_OF_SLOT = 0.8
SLOT_KEYWORDS = {"name": ("name",), "home": ("live", "home"), "job": ("job", "work"), "employer": ("job", "work")}


@dataclass(frozen=True, slots=True)
class Decision:
    candidate: Candidate
    reason: Reason
    chance: float | None = None
    """That it is worth keeping, if a model was asked."""

    @property
    def kept(self) -> bool:
        return self.reason in ("worth_keeping", "requested")


def of_english(candidate: Candidate, chances: Chances, *, beside_request: bool = False) -> Decision:
    if (worth := _worth(chances)) < _chance_needed(candidate, chances, beside_request):
        return _dropped(candidate, chances)
    if "profile" in candidate.tags and chances["profile"] < NO_PROFILE:
        tags = tuple(tag for tag in candidate.tags if tag != "profile") or ("fact",)
        candidate = replace(candidate, tags=tags, importance_score=IMPORTANCES[tags[0]])
    elif _is_own_trait(candidate) and chances["profile"] >= SURE_OF_PROFILE:
        candidate = replace(candidate, tags=("profile",), importance_score=IMPORTANCES["profile"])
    return Decision(candidate, "worth_keeping", worth)


def _chance_needed(candidate: Candidate, chances: Chances, beside_request: bool) -> float:
    is_recognised = candidate.tags[0] in ("profile", "preference")
    if beside_request and candidate.tags[0] != "command":
        is_own_count = candidate.fact.startswith(("I ", "I'")) and numbers_in(candidate.fact)
        return SURE if is_recognised or is_own_count else BESIDE_REQUEST
    if candidate.tags == ("command",) or (chances["task"] > MAYBE_TASK and _is_unanchored(candidate)):
        return SURE
    is_favoured = is_recognised or chances["task"] + chances["chatter"] < _worth(chances) / 2
    return BENEFIT_OF_THE_DOUBT if is_favoured else WORTH_KEEPING


def _is_unanchored(candidate: Candidate) -> bool:
    """A plain fact with no name, date, number or belonging in it."""
    words = candidate.fact.lower().split()
    is_anchored = candidate.mentions or candidate.event_date or numbers_in(candidate.fact) or {"my", "our"} & set(words)
    return candidate.tags == ("fact",) and not is_anchored


def _is_own_trait(candidate: Candidate) -> bool:
    """It says what the speaker has or is, in a word or two. No list could name every illness."""
    claim = candidate.claim
    is_plain = candidate.tags == ("fact",) and candidate.lasts == "lasting" and not claim.negated
    is_short = len(claim.object.split()) <= 2 and candidate.fact.startswith(("I have ", "I am ", "I'm ", "I've got "))
    return is_plain and is_short and claim.predicate in ("has", "be")


def of_foreign(candidate: Candidate, chances: Chances) -> Decision:
    """The extractor could not read it, so the model also gives it its rule and slot."""
    if (worth := _worth(chances)) < WHOLE_SENTENCE:
        return _dropped(candidate, chances)
    of_rules = {rule: chances[rule] for rule in RULES} | {"profile": sum(chances[s] for s in ("profile", *SLOTS))}
    rule = max(RULES, key=of_rules.__getitem__)
    if rule in ("profile", "command") and of_rules[rule] < SURE:
        rule = "fact"
    candidate = replace(candidate, tags=(rule,), importance_score=IMPORTANCES[rule])
    if chances[slot := max(SLOTS, key=chances.__getitem__)] >= SURE_OF_SLOT:
        speaker, _, wording = candidate.position.slot.split("|", 2)
        candidate = replace(
            candidate,
            claim=replace(candidate.claim, predicate=SLOTS[slot]),
            position=Position(f"{speaker}|{SLOTS[slot]}", wording),
            keywords=SLOT_KEYWORDS[slot],
        )
    return Decision(candidate, "worth_keeping", worth)


def _worth(chances: Chances) -> float:
    return 1 - sum(chances[reason] for reason in DROPPED)


def _dropped(candidate: Candidate, chances: Chances) -> Decision:
    return Decision(candidate, max(DROPPED, key=chances.__getitem__), _worth(chances))
