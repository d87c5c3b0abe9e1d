"""From a model's chances to what becomes of a candidate."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from scrubjay.candidates import IMPORTANCES, Candidate, Position, Reason, Setting
from scrubjay.english.signs import is_of_the_speaker, numbers_in
from scrubjay_store.judging.screen.foreign import RULES, SLOTS

Chances = Mapping[str, float]
Needs = Mapping[Setting, float]
"""The chance of being worth keeping that a kind of candidate needs."""

DROPPED: tuple[Reason, ...] = ("task", "chatter", "elsewhere")
PLAIN: Needs = {"brief": 0.05, "long": 0.8, "task": 0.95}
"""A brief message is sent for what it states, and a lost fact costs more than an idle one. Most of what is said amid
a task only sets the scene."""
FEELING: Needs = {**PLAIN, "brief": 0.3}
RECOGNISED: Needs = {"brief": 0.15, "long": 0.3, "task": 0.85}
"""A profile fact or a taste. The extractor's rule is evidence too."""
COUNT: Needs = {"brief": 0.01, "long": 0.1, "task": 0.12}
"""The speaker's own tally, which a later one may have to replace."""
NO_RULE = 0.85
"""Where nothing but the model speaks for it."""
TODO = 0.15
CAUSED_FEELING = 0.005
"""A brief message that says what something did to the speaker. The model takes many of these for small talk."""
LEAVING = 0.001
"""The end of a job or a home, which would otherwise stay in every prompt."""
LIKELY_IDLE = 0.5
"""A plain fact is dropped if it is this likely to be talk of the task or, if it is about others, a plot."""
WHOLE_SENTENCE = 0.7
"""In other languages, where no rule has left out requests first."""
SURE = 0.6
"""What an instruction needs, as it reaches every prompt."""
SURE_AGAINST_A_RULE = 0.9
"""The same, where a rule took it for a fact or a taste: "I don't want the TV package, stop offering it"."""
NO_PROFILE = 0.1
"""The rule for profile facts is strict already, so the model overrules it only when it gives them less than this."""
SURE_OF_PROFILE = 0.85
SURE_OF_TRAIT = 0.75
SURE_OF_SLOT = 0.85
_OPENS_COUNT = ("I've ", "I have ", "We've ", "We have ", "My ", "I'm up to ", "I'm down to ", "I'm at ", "I'm now ")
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


def of_english(candidate: Candidate, chances: Chances, needed: float) -> Decision:
    idle = max(chances["task"], 0 if is_of_the_speaker(candidate.fact) else chances["elsewhere"])
    is_idle = idle > LIKELY_IDLE and candidate.tags == ("fact",) and not _is_own_count(candidate)
    if (worth := _worth(chances)) < needed or is_idle:
        return _dropped(candidate, chances)
    if _is_instruction(candidate, chances):
        candidate = replace(candidate, tags=("command",), importance_score=IMPORTANCES["command"])
    elif "profile" in candidate.tags and _is_no_profile(candidate, chances):
        tags = tuple(tag for tag in candidate.tags if tag != "profile") or ("fact",)
        candidate = replace(candidate, tags=tags, importance_score=IMPORTANCES[tags[0]])
    elif _is_own_trait(candidate) and chances["profile"] >= SURE_OF_TRAIT:
        candidate = replace(candidate, tags=("profile",), importance_score=IMPORTANCES["profile"])
    return Decision(candidate, "worth_keeping", worth)


def chance_needed(candidate: Candidate, setting: Setting) -> float:
    if "command" in candidate.tags:
        return TODO if "todo" in candidate.tags else SURE
    if candidate.claim.negated and candidate.claim.predicate in SLOTS.values():
        return LEAVING
    if setting == "brief" and candidate.tags[0] == "sentiment" and "me" in candidate.fact.split():
        return CAUSED_FEELING
    if candidate.doubtful:
        return NO_RULE
    if _is_own_count(candidate):
        return COUNT[setting]
    return {"fact": PLAIN, "sentiment": FEELING}.get(candidate.tags[0], RECOGNISED)[setting]


def _is_instruction(candidate: Candidate, chances: Chances) -> bool:
    if candidate.doubtful:
        return chances["command"] >= SURE
    return candidate.tags[0] in ("fact", "preference") and chances["command"] >= SURE_AGAINST_A_RULE


def _is_no_profile(candidate: Candidate, chances: Chances) -> bool:
    """The model takes news of a home, a job or an allergy for a plain fact, but it has to replace the old one."""
    is_guessed = candidate.claim.predicate in ("be", "has")
    return chances["profile"] < NO_PROFILE and (is_guessed or _worth(chances) < SURE_OF_PROFILE)


def _is_own_count(candidate: Candidate) -> bool:
    """ "I've read 14 so far", but no date, and no "I've been going for two months"."""
    is_standing = candidate.lasts == "lasting" and not candidate.event_date and " been " not in candidate.fact
    return is_standing and candidate.fact.startswith(_OPENS_COUNT) and bool(numbers_in(candidate.fact))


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
