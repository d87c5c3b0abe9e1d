"""Blocks in a message that nobody said: Scrubjay's own context block coming back, and a model's reasoning."""

import re
from typing import Literal

Part = Literal["profile", "recall"]

_TAG = re.compile(r"<(/?)scrubjay-(profile|recall)>")
_THINKING = r"(?:\w{1,9}:|ant)?(?:think(?:ing)?|thoughts?|reasoning|scratch_?pad|inner_monologue)"
_REASONING_TAG = re.compile(
    rf"""(?ix) (?P<opens> <{_THINKING}(?:\s[^<>]{{0,200}})?> | ◁think▷ | (?-i:\[THINK\])
        | <\|(?:begin_of_thought|start_thinking)\|> | <\|channel\|>analysis<\|message\|>
        | <details\stype="reasoning"[^<>]{{0,200}}> )
    | </{_THINKING}\s?> | ◁/think▷ | (?-i:\[/THINK\]) | <\|(?:end_of_thought|end_thinking)\|>
    | (?P<general> <\|end\|> | </details> )"""
)
# Somebody is writing about the tag: "`<think>`", "the <think> tag", "why does it print </think>?"
_QUOTED = re.compile(r"""(?<=`)|(?<=\s["“'‘]).{3,20}?[>\]▷]["”'’]""")
_IN_A_SENTENCE = re.compile(r"(?<=[\w,] )\S{3,30}?[>\]▷](?:[ .,?!)]|$)|\S{3,30}?[>\]▷] (?:tag|block|token)s?\b")


def wrap(part: Part, body: str) -> str:
    return f"<scrubjay-{part}>\n{body}\n</scrubjay-{part}>\n"


def strip_blocks(text: str) -> str:
    return strip_reasoning(strip_context(text))


def strip_context(text: str) -> str:
    """Removes each whole part of a block. A tag without its partner is somebody's own text, and stays."""
    kept: list[str] = []
    position = 0
    opened: re.Match[str] | None = None
    for tag in _TAG.finditer(text):
        if not tag[1]:
            opened = tag
        elif opened and opened[2] == tag[2]:
            kept.append(text[position : opened.start()])
            position, opened = tag.end(), None
    return "".join([*kept, text[position:]]).strip() if kept else text


def strip_reasoning(text: str) -> str:
    """A block that is never closed runs to the end. One that is never opened began in the prompt, so at the start."""
    if "<" not in text and "◁" not in text and "THINK]" not in text:
        return text
    cuts: list[tuple[int, int]] = []
    opened: list[re.Match[str]] = []
    for tag in _REASONING_TAG.finditer(text):
        if _QUOTED.match(text, tag.start()):
            continue
        if tag["opens"]:
            opened.append(tag)
        elif opened and (not tag["general"] or opened[-1][0].startswith(("<|channel", "<details"))):
            # Between "<think> and </think>" stands no thought.
            if not _IN_A_SENTENCE.match(text, (first := opened.pop()).start()) or tag.start() - first.end() > 5:
                cuts.append((first.start(), tag.end()))
        elif not tag["general"] and not _IN_A_SENTENCE.match(text, tag.start()):
            cuts.append((0, tag.end()))
    cuts += [(tag.start(), len(text)) for tag in opened if not _IN_A_SENTENCE.match(text, tag.start())]
    kept, position = [], 0
    for start, end in sorted(cuts):
        kept.append(text[position:start].strip())
        position = max(position, end)
    return "\n".join(filter(None, [*kept, text[position:].strip()])) if cuts else text
