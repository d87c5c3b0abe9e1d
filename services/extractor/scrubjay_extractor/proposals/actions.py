"""What the assistant said that it did or will do, each as its whole sentence."""

from dataclasses import replace

from scrubjay.candidates import ACTION, IMPORTANCES, Candidate, Claim, Extraction, Position, Turn
from scrubjay.english.actions import Action, actions_in
from scrubjay.english.dates import find_date
from scrubjay_extractor.text.keys import text_key


def actions_of(turn: Turn) -> Extraction:
    return Extraction(tuple(_candidate(turn, action) for action in actions_in(turn.text) if not turn.in_game))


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
    return replace(
        done, claim=Claim("assistant", "promised", text), lasts="lasting", event_date=due.day if due else None
    )
