import pytest

from scrubjay.english.language import is_foreign, sentence_spans


@pytest.mark.parametrize(
    "text",
    [
        "Ich wohne in Erfurt",
        "Jeg bor i Bodø",
        "Tengo un hermano mayor",
        "Mieszkam sama z kotem",
        "Saya tidak makan daging",
        "Kızım yedi yaşında",
        "Tôi nuôi hai con mèo",
        "У меня две собаки",
        "我每周六去攀岩",
        "मुझे चाय पसंद है",
    ],
)
def test_other_languages_are_told(text):
    assert is_foreign(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "ok 👍",
        "I love gnocchi alla sorrentina",
        "My name is Małgorzata Brzęczyszczykiewicz",
        "Allergies: sesame, kiwi",
        "I like 寿司",
        "kubectl apply -f ingress_v2.yaml",
        "email is jo.uribe@ejemplo.example",
        "tiramisu",
        "Ilse, 41, barista, Porto",
    ],
)
def test_names_dishes_and_code_are_no_other_language(text):
    assert not is_foreign(text)


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Hola. Vivo en Lugo!  ¿Y tú?", ["Hola", "Vivo en Lugo", "¿Y tú?"]),
        ("猫がいます。元気ですか？はい", ["猫がいます", "元気ですか？", "はい"]),
        ("Am 3. Mai bin ich bei Dr. Wu\nEs kostet 3.50", ["Am 3. Mai bin ich bei Dr. Wu", "Es kostet 3.50"]),
        (" ... ", []),
    ],
)
def test_sentences(text, sentences):
    assert [text[start:end] for start, end in sentence_spans(text)] == sentences
