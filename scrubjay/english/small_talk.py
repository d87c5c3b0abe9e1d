"""Greetings, thanks and assent: text that holds no fact and asks for none."""

import re

from scrubjay.english.words import STOP_WORDS, fold

_GREETINGS = """
    hi hii hiya hello hey heya howdy yo sup greetings morning evening goodnight bye goodbye thanks thx ty cheers welcome
    ok okay k alright right sure yes yeah yep yup nope good great nice cool fine awesome perfect lovely wonderful please
    sorry lol haha hmm oh ah wow well understood gotcha congratulations congrats
    hola bonjour hallo ciao gracias merci danke
"""
_IN_GREETINGS = """
    afternoon night day today weekend tomorrow later soon thank lot appreciate appreciated see talk take care going goes
    things hope hear glad meet got sounds worries problem never mind makes sense help helpful helps friend everyone
    team folks guys mate buddy
"""
_SMALL_TALK_ALONE = frozenset(_GREETINGS.split())
PLEASANTRIES = _SMALL_TALK_ALONE - {"morning", "evening", "right", "k"}
"""Words that add nothing to a sentence."""
_SMALL_TALK = _SMALL_TALK_ALONE | frozenset(_IN_GREETINGS.split()) | STOP_WORDS
_OF_ONESELF = frozenset({"i", "my", "me", "we", "our", "did", "was", "when", "where", "who", "which"})
# About a day ahead or about other people, unlike "how are you today?" and "how's it going, team?".
_REAL_QUESTION = re.compile(
    r"\b(?:what|whats|how|hows|any|anything|is|are)\b(?:(?!\byour?\b)[^.!?,]){0,40}"
    r"\b(?:tomorrow|later|(?:this|the) (?:weekend|morning|afternoon|evening|team))\b"
    r"|\b(?:what|whats|anything)\b[^.!?,]{0,20}\bon (?:for )?today\b"
    r"|\b(?:how|hows)(?:['’]s| is| are)? (?:everyone|the)\b"
)
_WORD = re.compile(r"\w+")


def is_small_talk(text: str) -> bool:
    folded = fold(text)
    words = set(_WORD.findall(folded))
    plain = words <= (_SMALL_TALK if len(words) > 1 else _SMALL_TALK_ALONE) and not words & _OF_ONESELF
    return plain and not _REAL_QUESTION.search(folded)
