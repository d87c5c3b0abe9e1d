"""Text as keyword search sees it."""

import re
import unicodedata

from scrubjay.english.stemming import spellings, stem_all

_STOP_WORDS = """
    a about above after again against all also am an and another any anybody anyone anything are aren as at be because
    been before being below between both but by can cannot cant could couldn d did didn didnt do does doesn doesnt doing
    don dont down during each either else ever every few for from further had hadn has hasn have haven having he her
    here hers herself him himself his how i if im in into is isn it its itself ive just ll m many me might mine more
    most much must my myself no nor not now of off on once only onto or other our ours ourselves out over own quite re
    really s same shall she should shouldn so some somebody someone something such t than that thats the their theirs
    them themselves then there these they this those through to too u under until up upon us ve very was wasn we were
    weren what whats when where whether which while who whom whose why will with would wouldn yet you your youre yours
    yourself
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())

# A question asks "did I buy" about "I bought", which no stemmer joins.
_IRREGULAR = """
    ate:eat eaten:eat became:become began:begin begun:begin bought:buy broke:break broken:break brought:bring
    built:build came:come caught:catch children:child chose:choose chosen:choose dealt:deal drank:drink drawn:draw
    drew:draw driven:drive drove:drive dug:dig fallen:fall fed:feed feet:foot fell:fall felt:feel flew:fly flown:fly
    forgot:forget forgotten:forget fought:fight found:find gave:give given:give goes:go gone:go got:get gotten:get
    grew:grow grown:grow heard:hear held:hold hid:hide hung:hang kept:keep knew:know known:know learnt:learn led:lead
    left:leave lent:lend lost:lose made:make meant:mean men:man met:meet mice:mouse paid:pay ran:run ridden:ride
    rode:ride said:say sang:sing sat:sit saw:see seen:see sent:send shot:shoot shown:show slept:sleep sold:sell
    sought:seek spent:spend spoke:speak spoken:speak stole:steal stolen:steal stood:stand sung:sing swam:swim taken:take
    taught:teach teeth:tooth thought:think threw:throw thrown:throw told:tell took:take understood:understand woke:wake
    women:woman won:win wore:wear worn:wear went:go written:write wrote:write
    fav:favorite fave:favorite mum:mother mom:mother dad:father
"""
_BASE_FORMS = dict(pair.split(":") for pair in _IRREGULAR.split())

_HAN = "\u3400-\u9fff\U00020000-\U0003134f"
_UNSPACED = f"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc\uac00-\ud7af{_HAN}"
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
_HAN_CHARACTER = re.compile(f"[{_HAN}]")
# In short runs, since normalising a long run of combining marks takes quadratic time.
_BEYOND_ASCII = re.compile(r"[^\0-\x7f]{1,200}")
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u064b-\u065f]")
# `\w` leaves out the vowel signs of Indic scripts.
_WORD = re.compile(r"[\w\u0900-\u0963\u0966-\u0dff]+")
# For ASCII, this and `split` find the same words much sooner.
_ASCII_MARKS = "".join(chr(code) if chr(code).isalnum() else " " for code in range(128))
_JOINED = re.compile(r"(?<![^\W_])[^\W_]++(?:[-_./:@+][^\W_]++)+")
_JOINT = re.compile(r"[-_./:@+][^\W_]")
_IDENTIFYING = re.compile(r"[\d_@.]")
# Characters that `fold` may turn into others.
_FOLDABLE = "(?-i:[\u00aa-\u1fff\u2070-\u24ff\ufb00-\uffef])"


def fold(text: str) -> str:
    """Without letter case, accents or compatibility forms."""
    return text.lower() if text.isascii() else _BEYOND_ASCII.sub(_plain, text).lower()


def _plain(run: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", run[0]).casefold()))


def stems(text: str) -> list[str]:
    """The content words, stemmed.

    An identifier ("C-2093") gives its parts and its whole. A script without spaces gives each pair of characters.
    """
    folded = fold(text)
    runs = [] if folded.isascii() else _UNSPACED_RUN.findall(folded)
    spaced = _UNSPACED_RUN.sub(" ", folded) if runs else folded
    plain = spaced.replace("’", "'").replace("won't", "").replace("_", " ")
    words = plain.translate(_ASCII_MARKS).split() if plain.isascii() else _WORD.findall(plain)
    found = stem_all([_BASE_FORMS.get(word, word) for word in words if word not in STOP_WORDS])
    for joined in _JOINED.findall(spaced) if _JOINT.search(spaced) else ():
        if _IDENTIFYING.search(joined):
            found.append("".join(filter(str.isalnum, joined)))
    for run in runs:
        found += [run[start : start + 2] for start in range(len(run) - 1)] + _HAN_CHARACTER.findall(run)
    return found


_IRREGULAR_STEMS = {form: stems(form) for form in _BASE_FORMS}


def sieve(stem: str) -> str:
    """A regular expression, to be run without regard to case, for every text that has this stem, and some others."""
    start = "[-_./:@+]?".join(spellings(stem))
    return "|".join([start, *(form for form, found in _IRREGULAR_STEMS.items() if stem in found), _FOLDABLE])


def is_irregular_form(word: str) -> bool:
    """Most of these are a verb's past."""
    return word in _BASE_FORMS
