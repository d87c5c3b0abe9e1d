"""What the assistant said that it did or will do, each as its whole sentence."""

from dataclasses import replace

from scrubjay.candidates import ACTION, IMPORTANCES, Candidate, Claim, Extraction, Position, Retraction, Turn
from scrubjay.english.actions import Action, actions_in
from scrubjay.english.dates import find_date
from scrubjay_extractor.text.keys import text_key


def actions_of(turn: Turn) -> Extraction:
    actions = [] if turn.in_game else actions_in(turn.text)
    fulfilled = (Retraction(span=done.span, positions=_promises_of(done)) for done in actions if not done.is_promise)
    return Extraction(tuple(_candidate(turn, action) for action in actions), tuple(fulfilled))


def _promises_of(done: Action) -> tuple[Position, ...]:
    """Those of the same deed, unless they name another order or ticket."""
    references = ("", done.reference) if done.reference else ("*",)
    return tuple(Position(f"|promised|{done.deed}|{reference}|*") for reference in references)


def _candidate(turn: Turn, action: Action) -> Candidate:
    text, today = turn.text[slice(*action.span)], turn.said_at.date()
    done = Candidate(
        fact=text,
        importance_score=IMPORTANCES["fact"],
        tags=(ACTION,),
        claim=Claim("assistant", "did", text),
        # The same words on another day report another action.
        position=Position(f"|assistant|{text_key(text)}|{today}"),
        span=action.span,
        lasts="past",
        requested=True,
    )
    if not action.is_promise:
        return done
    due = find_date(text.lower().replace(",", " ").split(), today, past=False)
    slot = f"|promised|{action.deed}|{action.reference}|{text_key(text)}|{today}"
    promise = replace(done, claim=Claim("assistant", "promised", text), position=Position(slot))
    return replace(promise, lasts="planned", event_date=due.day if due else None)
