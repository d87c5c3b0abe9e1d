"""A fact that was posted directly gives exactly one candidate, whatever its text holds."""

import re
from dataclasses import replace
from itertools import pairwise

from scrubjay.candidates import Candidate, Extraction, Position, Retraction, Turn
from scrubjay_extractor.grammar.pronouns import Antecedents
from scrubjay_extractor.proposals.extraction import proposals_in
from scrubjay_extractor.proposals.whole import as_written, position_of_text
from scrubjay_extractor.reading.normalise import sentences as sentences_in
from scrubjay_extractor.text.vocabulary import CONDITIONS, PREPOSITIONS, SUBORDINATORS
from scrubjay_extractor.text.words import Sentence, capitalised, span_of

_LEFT_OUT = 3
"""How many words a claim may leave out ("the user", "actually") and still stand for the whole text."""
_MOST_PARTS = 8
_TOKEN = re.compile(r"[^\s,.;!]+")
_GOES_ON = re.compile(r" (?:and|but) ")
_JOINING = frozenset({"and", "but", "or", "&", "also", "both", "he", "she", "it", "they", "his", "her", "their"})
"""What cutting a sentence into claims may leave out or replace."""
_QUALIFYING = PREPOSITIONS | CONDITIONS | SUBORDINATORS

Span = tuple[int, int]


def verbatim_extraction(turn: Turn, sentences: list[Sentence]) -> Extraction:
    antecedents = Antecedents()
    proposals = [proposal for sentence in sentences for proposal in proposals_in(turn, sentence, antecedents)]
    claims = [proposal for proposal in proposals if isinstance(proposal, Candidate)]
    whole = _as_one(turn, (0, len(turn.text)), sentences, claims)
    if parts := _parts(turn, sentences, claims):
        whole = replace(whole, parts=parts, position=position_of_text(turn, turn.text), ends=())
    return Extraction(
        (replace(whole, requested=True),), tuple(proposal for proposal in proposals if isinstance(proposal, Retraction))
    )


def _parts(turn: Turn, sentences: list[Sentence], claims: list[Candidate]) -> tuple[Candidate, ...]:
    """Each sentence's claims if together they say all that it says, and otherwise the sentence as written."""
    parts: list[Candidate] = []
    for start, end in _sentence_spans(turn.text):
        inside = [claim for claim in claims if start <= claim.span[0] < end]
        if len(inside) > 1 and _say_it_all(inside, turn.text[start:end]):
            parts += inside
        else:
            parsed = [sentence for sentence in sentences if start <= span_of(sentence.words)[0] < end]
            part = _as_one(turn, (start, end), parsed, inside)
            is_resolved = len(inside) == 1 and _say_it_all(inside, part.fact)
            parts.append(replace(part, fact=inside[0].fact if is_resolved else capitalised(part.fact)))
    return tuple(parts) if 1 < len(parts) <= _MOST_PARTS else ()


def _sentence_spans(text: str) -> list[Span]:
    """They cover the text but for spaces and full stops. None if there are too many, or a cut is in doubt."""
    starts = [words[0].start for words in sentences_in(text)][1:]
    if len(starts) >= _MOST_PARTS:
        return []
    # A full stop may end an abbreviation: "approx. 5 kg".
    if not all(text[start].isupper() or text[:start].rstrip().endswith(";") for start in starts):
        return []
    bounds = pairwise([len(text) - len(text.lstrip()), *starts, len(text)])
    spans = [(start, start + len(text[start:end].rstrip(" \t\r\n.;"))) for start, end in bounds]
    return spans if all(len(text[start:end].split()) > 1 for start, end in spans) else []


def _say_it_all(claims: list[Candidate], sentence: str) -> bool:
    typed = _TOKEN.findall(sentence.lower())
    kept = {token for claim in claims for token in _TOKEN.findall(claim.fact.lower())}
    # What a sentence opens with ("In staging, …") may qualify each of its claims.
    is_reworded = "my" in kept and "my" not in typed  # a pronoun was replaced, in another voice than the text's
    return _QUALIFYING.isdisjoint(typed[:1]) and not is_reworded and (kept | _JOINING).issuperset(typed)


def _as_one(turn: Turn, span: Span, sentences: list[Sentence], claims: list[Candidate]) -> Candidate:
    """One candidate whose fact is that stretch of the text."""
    text = turn.text[span[0] : span[1]]
    claims = claims or [as_written(turn, text, span, [word for sentence in sentences for word in sentence.words])]
    best = max(claims, key=lambda claim: claim.importance_score)
    is_whole = len(claims) == len(sentences) == 1 and _words_left_out(text, best, sentences[0]) < _LEFT_OUT
    # If "Lives in Oslo with a cat and sings" held the home's slot, a move would end the singing too.
    is_whole = is_whole and not (best.position.value and _GOES_ON.search(text.partition(best.claim.object or text)[2]))
    lapses_at_once = is_whole or (len(claims) == len(sentences) and len({(c.lasts, c.until) for c in claims}) == 1)
    return replace(
        best,
        fact=text,
        span=span,
        position=best.position if is_whole else position_of_text(turn, text),
        ends=() if is_whole else tuple(dict.fromkeys(ended for claim in claims for ended in _replaced_by(claim))),
        lasts=best.lasts if lapses_at_once else "lasting",
        until=best.until if lapses_at_once else None,
        tags=tuple(dict.fromkeys(tag for claim in claims for tag in claim.tags)),
        keywords=tuple(dict.fromkeys(word for claim in claims for word in claim.keywords)),
        mentions=tuple(dict.fromkeys(mention for claim in claims for mention in claim.mentions)),
        relations=tuple(dict.fromkeys(relation for claim in claims for relation in claim.relations)),
    )


def _words_left_out(text: str, claim: Candidate, sentence: Sentence) -> int:
    """The subject counts as one word of the claim, be it "the user" or unsaid."""
    return len(text.split()) - len(claim.fact.split()) + len(sentence.words[0].shown.split()) - 1


def _replaced_by(claim: Candidate) -> tuple[Position, ...]:
    """A text of several claims shares no slot with any of them, so it has to end their old values by name."""
    if claim.hedged or not (claim.position.value or claim.claim.negated):
        return ()
    return (claim.position if claim.claim.negated else Position(claim.position.slot),)
