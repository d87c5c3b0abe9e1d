import pytest


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("my aunt June lives in Bath", {"June": "person", "Bath": "place"}),
        ("My running partner is Solveig", {"Solveig": "person"}),
        ("I work at Studio 12", {"Studio 12": "organization"}),
        ("Ivan S. Petrov likes chess", {"Ivan S. Petrov": "person"}),
        ("I'm a welder", {"welder": "role"}),
        ("Luckily I swim every August", {}),
        ("Baxter Reed has an office in Lyon", {"Baxter Reed": "organization", "Lyon": "place"}),
        ("My firm, Carter Lowe, is in Dublin", {"Carter Lowe": "organization", "Dublin": "place"}),
        ("My dog Rex hates baths", {"Rex": "concept"}),
        ("I have a cat called Miso", {"Miso": "concept"}),
        ("My dog's name is Bruno", {"Bruno": "concept"}),
    ],
)
def test_mentions(only, text, mentions):
    assert {mention.name: mention.type for mention in only(text).mentions} == mentions
