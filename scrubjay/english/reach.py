"""Whether words that were said in one project are meant for all of them. In doubt they are not."""

import re

_PROJECT = r"(?:repos?|repository|repositories|projects?|code ?bases?)\b"
_ALL = r"(?:any|all|every|each|both|either|across|future|whatever|whichever|matter (?:which|what)|regardless of)"
_HERE = rf"(?:here|this {_PROJECT})"
_WORDINGS = (
    # "All projects in this solution" and "every project page" are parts of the one at hand.
    rf"{_ALL}(?: (?:of|my|our|the|other|single))*(?: \w+(?= \w+s\b)(?<!these)(?<!those))? {_PROJECT}"
    r"(?=\s*(?:$|[^\w\s'/-])| (?:of (?:mine|ours)|i|we|you|and|too|please|\w+ly|always|never|do|don'?t|use|keep)\b)",
    rf"not (?:(?:just|only)(?: in| for)?|specific to) {_HERE}",
    rf"not {_PROJECT}[ -]specific",
    rf"{_HERE},? (?:or|and|not) (?:any|every)(?:where| other)",
)
_FOR_ALL = re.compile(rf"\b(?:{'|'.join(_WORDINGS)})", re.IGNORECASE)
_REFERS_BACK = re.compile(r"\b(?:(?:do|follow|want) (?:so|this|that)|(?:this|that) (?:goes|holds|applies))\b", re.I)


def is_for_all_projects(sentence: str, following: str = "") -> bool:
    """The next sentence may say it for this one: "That goes for every repo"."""
    return bool(_FOR_ALL.search(sentence) or (_FOR_ALL.search(following) and _REFERS_BACK.search(following)))
