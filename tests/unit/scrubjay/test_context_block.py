import pytest

from scrubjay.context_block import strip_blocks, wrap

STABLE, DYNAMIC = wrap("profile", "- a"), wrap("recall", "- b")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{STABLE}{DYNAMIC}Hello", "Hello"),
        (f"Hello\n{DYNAMIC}".replace("\n", "\r\n"), "Hello"),
        (f"One {STABLE}two", "One \ntwo"),
        (f"What is <scrubjay-recall> for? {DYNAMIC}", "What is <scrubjay-recall> for?"),
        (" </scrubjay-profile> alone ", " </scrubjay-profile> alone "),
    ],
)
def test_only_whole_parts_are_removed(text, expected):
    assert strip_blocks(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<think>A novice.</think>Try the blue run.", "Try the blue run."),
        ("<THINKING>\nA novice.\n</THINKING>\n\nTry it.", "Try it."),
        ("Well.<think>One</think>Try it.<reasoning>Two</reasoning>", "Well.\nTry it."),
        ("Right <think> a nervous novice </think> try it.", "Right\ntry it."),
        ("<think>One <think>two</think> three</think>Try it.", "Try it."),
        ("<think>They typed `</think>` once.</think>Try it.", "Try it."),
        ("<think>A novice, so I should", ""),
        ("Try it.\n<think>\nOr are they", "Try it."),
        ("A novice, then.\n</think>\nTry it.", "Try it."),
        ("<seed:think>A novice.</seed:think>Try it.", "Try it."),
        ("◁think▷A novice.◁/think▷Try it.", "Try it."),
        ("[THINK]A novice.[/THINK]Try it.", "Try it."),
        ("<|begin_of_thought|>A novice.<|end_of_thought|>Try it.", "Try it."),
        ("<|channel|>analysis<|message|>A novice.<|end|>Try it.", "Try it."),
        ('<details type="reasoning" done="true">A novice.</details>Try it.', "Try it."),
        ("<think>Use <details>x</details> here.</think>Try it.", "Try it."),
    ],
)
def test_reasoning_is_removed(text, expected):
    assert strip_blocks(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "My model prints a <think> tag. I live in Oslo.",
        "<think> tags keep showing up. I use Ollama.",
        "Why does it end with </think>? I use Ollama.",
        "It sits between <think> and </think> in the reply.",
        "Strip `<think>` and `</think>` first.",
        'It opens with "<think>" every time.',
        "<details><summary>Log</summary>It broke.</details> [thinking] I think 1 < 2.",
    ],
)
def test_talk_about_the_tags_stays(text):
    assert strip_blocks(text) == text
