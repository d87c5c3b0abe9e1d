"""Where a game or a rehearsal begins and ends. In between, what the user says of themselves is not true."""

import re

_PLAY = r"(?:pretend|role[- ]?play|rp|rehearse)"
_PART = r"(?:a|an|the|your|my)\b"
_TOGETHER = r"(?:let'?s|let\ us|(?:can|could|shall|how\ about)\ we|help\ me(?:\ to)?)"
_WISH = r"(?:(?:can|could)\ you|i(?:\ want|'?d\ like|\ would\ like)\ to|wanna|we(?:'re|\ are)\ (?:going\ to|gonna))"
_OPENING = r"(?:^|(?<=[.!?,:;\n])\s*)(?:(?:ok|okay|now|so|please|and)\ )?"
_BEGINS = re.compile(
    rf"""\b{_TOGETHER}\ (?:(?:do|start|try|have|play|run|continue)\ (?:[\w&]+\ ){{0,3}})?
          (?:{_PLAY}(?!\ (?:that\ )?(?:you|it|this|that)\b)|act\ out|mock\ interview|rpg|d&d|dnd|text\ adventure)\b
      |\b{_TOGETHER}\ (?:practi[sc]e|simulate)\ (?:\w+\ ){{0,3}}(?:conversation|dialogue|interview|scene|scenario)\b
      |\b{_WISH}\ (?:(?:do|start|try)\ (?:\w+\ ){{0,2}})?(?:role[- ]?play|mock\ interview)\b(?!\ as)
      |{_OPENING}(?:pretend\ (?:that\ )?(?:i|im|we)\b|role[- ]?play(?:\ with\ me|\ time|:)|stay\ in\ character)
      |\bplay\ a\ game\ (?:where|in\ which)\ (?:i|im|we)\b
      |\b(?:be|as|you'?re|you\ are)\ (?:my|the|our)\ (?:dungeon|game)\ ?master
      |\bi(?:'?ll|\ will)\ play\ the\ (?:role|part)\ of
      |{_OPENING}(?:(?:pretend|imagine|let'?s\ pretend)\ (?:that\ )?you(?:'?re|\ are)|you(?:'ll|\ will)?\ (?:be|play))
          \ {_PART}[^.!?\n]{{1,60}}(?:\band|[,.])\ i(?:'?m|\ am|(?:'?ll|\ will)\ (?:be|play))\ {_PART}
      |{_OPENING}i(?:'?ll|\ will)\ (?:be|play)\ {_PART}[^.!?\n]{{1,60}}(?:\band|[,.])
          \ you(?:'re|\ are|(?:'ll)?\ (?:be|play))\b""",
    re.IGNORECASE | re.VERBOSE,
)
_MAY_BEGIN = re.compile(
    r"pretend|play|rp|rehearse|act out|mock|d&d|dnd|adventure|practi|simulate|character|master|imagine|(?:ll|you) be "
)
"""Whatever `_BEGINS` matches holds one of these, which are ten times as quick to look for."""
_GAME = r"""(?:game|playing|pretending|role[- ]?play(?:ing)?|rp|rehears(?:al|ing)|practi[sc](?:e|ing)|interview|scene
    |story|adventure|act|character|simulation|exercise)"""
_ENDS = re.compile(
    rf"""\b(?:stop|quit|end|exit|enough|done|finish(?:ed)?|drop|break|leave|pause|no\ more|(?<![(\[])out\ of)
          \ (?:(?:of|with|the|this|that|our|mock)\ ){{0,3}}{_GAME}\b
      |\b{_GAME}(?:'s|\ is)?\ (?:over|aside|done|finished)\b
      |\b(?:real\ life|irl|real\ world|my\ real\ name)\b
      |\b(?:for\ real\ (?:now|though)|seriously\ (?:now|though)|jok(?:es|ing)\ aside)\b
      |\bback\ to\ (?:reality|normal|work|business)\b
      |\b(?:let'?s|we\ can|can\ we)\ (?:stop|end\ it|wrap\ (?:it\ )?up|leave\ it)
          (?:\ (?:here|there|now)\b|\s*(?:[.!?,]|$))
      |\b(?:that'?s|that\ is)\ enough\ for\ (?:now|today)|\bthat\ was\ fun\b|^/?(?:stop|exit|quit|the\ end)\W*$""",
    re.IGNORECASE | re.VERBOSE,
)
_ASIDE = re.compile(
    r"(?:\b(?:ooc|out of character)\b[:,]?|\b(?=remind me to|forget (?:that|what|everything) (?:i|my)\b))([^)\]\n]*)",
    re.IGNORECASE,
)
"""It is meant, but the game goes on."""
_QUOTED = re.compile(r'["“][^"“”]*["”]')
_SENTENCE_END = re.compile(r"[.!?\n][^.!?\n]*\Z")

_LOOKED_AT = 400
"""In characters. Later than this, an invitation is more likely part of a pasted text."""


def is_playing_after(text: str, was_playing: bool) -> bool:
    """Whether a game is under way once the user has said this."""
    opening = _opening(text)
    if not (was_playing or _beginning(opening)):
        return False
    ending = _ENDS.search(opening)
    return not ending or bool(_beginning(opening, ending.end()))


def out_of_character(text: str, was_playing: bool) -> tuple[int, int]:
    """The stretch of a user's message that they say as themselves."""
    opening, start = _opening(text), 0
    if was_playing and (ending := _ENDS.search(opening)):
        start = ending.start() if "real name" in ending[0].lower() else ending.end()
    elif was_playing:
        return aside.span(1) if (aside := _ASIDE.search(text)) else (0, 0)
    if not (beginning := _beginning(opening, start)):
        return start, len(text)
    before = _SENTENCE_END.search(opening, start, beginning.start())
    return start, before.start() + 1 if before else start


def _beginning(opening: str, start: int = 0) -> re.Match[str] | None:
    return _BEGINS.search(opening, start) if _MAY_BEGIN.search(opening.lower()) else None


def _opening(text: str) -> str:
    return _QUOTED.sub(lambda quoted: " " * len(quoted[0]), text[:_LOOKED_AT]).replace("’", "'")
