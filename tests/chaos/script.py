"""Seeded scripts of what invented users say, edit and erase. A script has one right outcome, whatever the timing."""

import random
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

START = datetime(2025, 1, 1, tzinfo=UTC)
CITIES = ["Riga", "Porto", "Lyon", "Osaka", "Denver", "Nairobi"]
THINGS = ["jazz", "sushi", "chess", "hiking", "pottery", "olives", "cycling", "opera"]
SAYINGS = [
    "I live in {city}.",
    "I moved to {city} and I love {thing}.",
    "I work at {company}.",
    "I like {thing}.",
    "I don't like {thing}.",
    "I am {age} years old.",
    "What is there to see in {city}?",
    "Thanks, that helps.",
]
SECRET = "I am allergic to {word}."
ACTIONS = {
    "say": 80,
    "edit message": 4,
    "erase message": 5,
    "erase conversation": 2,
    "pin memory": 3,
    "erase memory": 3,
    "erase user": 0.3,
}


@dataclass(frozen=True)
class Step:
    action: str
    conversation: str = ""
    message: str = ""
    word: str = ""
    body: dict = field(default_factory=dict)


class Script:
    """One user's steps. Some messages hold a word that is said nowhere else, by which an erasure can be traced."""

    def __init__(self, user, length, rng):
        self.user, self.steps = user, []
        self.kept = {}  # The conversation of each message that is left at the end, by its id.
        self.words = {}  # The words that are left, by their message's id.
        self.erased = set()
        self._rng, self._said, self._conversation = rng, 0, 0
        while self._said < length:
            [action] = rng.choices(list(ACTIONS), list(ACTIONS.values()))
            if action == "say" or not self.words:
                self._say(min(rng.randint(1, 6), length - self._said))
            else:
                self._change(action, rng.choice(list(self.words)))

    def _say(self, count):
        rng = self._rng
        self._conversation += rng.random() < 0.2
        conversation, turns = f"c{self._conversation}", []
        for _ in range(count):
            self._said += 1
            message = f"m{self._said}"
            self.kept[message] = conversation
            # Out of order, so that older news arrives after newer.
            said_at = START + timedelta(hours=rng.randrange(5000), seconds=self._said)
            turns.append({"id": message, "timestamp": said_at.isoformat()} | self._turn(message))
        body = {"messages": turns, "imported": rng.random() < 0.2}
        self.steps.append(Step("say", conversation, body=body))

    def _turn(self, message):
        rng = self._rng
        if rng.random() < 0.2:
            return {"role": "assistant", "content": "That is good to know."}
        if rng.random() < 0.25:
            return {"role": "user", "content": self._secret(message)}
        text = rng.choice(SAYINGS).format(
            city=rng.choice(CITIES),
            thing=rng.choice(THINGS),
            company=rng.choice(["Acme", "Globex", "Initech"]),
            age=rng.randint(30, 33),
        )
        return {"role": "user", "content": text}

    def _secret(self, message):
        syllables = (self._rng.choice("bdfgklmnprtvz") + self._rng.choice("aiou") for _ in range(6))
        self.words[message] = "".join(syllables).capitalize() + "x"
        return SECRET.format(word=self.words[message])

    def _change(self, action, message):
        conversation, word, body = self.kept[message], self.words[message], {}
        match action:
            case "edit message":
                self.erased.add(word)
                body = {"content": self._secret(message)}
            case "erase memory":
                self.erased.add(self.words.pop(message))
            case "erase message":
                self._drop([message])
            case "erase conversation":
                self._drop([other for other, its in self.kept.items() if its == conversation])
                self._conversation += 1
            case "erase user":
                self._drop(list(self.kept))
        self.steps.append(Step(action, conversation, message, word, body))

    def _drop(self, messages):
        for message in messages:
            del self.kept[message]
            if message in self.words:
                self.erased.add(self.words.pop(message))


def scripts(messages, seed, per_user=100):
    rng = random.Random(seed)
    return [Script(f"u{n}", min(per_user, messages - n), rng) for n in range(0, messages, per_user)]
