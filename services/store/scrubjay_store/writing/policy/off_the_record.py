"""Follows the requests in a conversation's new turns: what each withholds, and what it leaves to be done."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from scrubjay.english.everyday import telling_stems
from scrubjay.schemas.common import ChatRequest
from scrubjay_store.domain.forgetting import voice_of
from scrubjay_store.domain.policy import EVERYONE, Discretion, Due, Forgetting
from scrubjay_store.domain.records import IDLE, Message
from scrubjay_store.domain.space import Space
from scrubjay_store.domain.withholding import FORGET_ALL, OFF_THE_RECORD, Marking, with_replies
from scrubjay_store.judging.asking import Ask
from scrubjay_store.writing.policy.requests import Request, Requests


@dataclass
class RequestFollower:
    space: Space
    requests: Requests
    state: Discretion
    is_agents_key: bool
    markings: list[Marking] = field(default_factory=list)
    erased_stems: list[str] = field(default_factory=list)
    """Of stored turns that are to be erased, which the assistant may yet repeat."""

    def take(self, message: Message) -> None:
        marking = Marking(message)
        if message.role == "user":
            self._take_users(marking)
        elif reason := OFF_THE_RECORD if EVERYONE in self.state.off_record else self.state.reply:
            marking.hide(reason)
        self.markings.append(marking)

    def _take_users(self, marking: Marking) -> None:
        voice, state = voice_of(self.space, marking.message.origin.speaker), self.state
        requests = self.requests.by_message.get(marking.message.key, [])
        for request in requests:
            if request.reveals_nothing:
                marking.spared.update(marking.within(request.ask.span))
        if {EVERYONE, voice} & {*state.off_record, *state.off_record_once}:
            may_lift = voice in (*state.off_record, *state.off_record_once)
            lift = next((r.ask for r in requests if r.ask.kind == "resume" and may_lift), None)
            marking.hide(OFF_THE_RECORD, _before_lifting(marking, lift) if lift else None)
        self.state = replace(state, off_record_once=_without(voice, state.off_record_once), reply=None)
        for request in requests:
            self._follow(marking, request, voice)
        if marking.reasons:
            self.state = replace(self.state, reply=OFF_THE_RECORD)

    def _follow(self, marking: Marking, request: Request, voice: str) -> None:
        ask, is_the_user = request.ask, voice in self.requests.speaking_for_all
        reported: ChatRequest | None = None
        match ask.kind:
            case "resume":
                self.state = replace(self.state, off_record=_without(voice, self.state.off_record))
            case "forget" | "fact" if ask.kind == "forget" or request.reveals_nothing:
                reported = "forget"
            case "never_store":
                reported = "never_store"
                if is_the_user:
                    _add_due(marking, never_store=(*(marking.message.due or Due()).never_store, *request.categories))
            case "forget_all" | "erase":
                reported = ask.kind
                _add_due(marking, forgetting=self._forgetting(marking.message, ask, EVERYONE if is_the_user else voice))
                # "I've forgotten that you live in Cork."
                self.state = replace(self.state, reply=FORGET_ALL)
            case _:
                reported = "off_the_record"
                marking.hide(OFF_THE_RECORD, ask.span)
                self._reach_beyond(marking, ask, voice, is_the_user)
        # An application acts on these for the whole user.
        if reported and is_the_user:
            _add_due(marking)
            marking.message = replace(
                marking.message, requests=tuple(dict.fromkeys((*marking.message.requests, reported)))
            )

    def _reach_beyond(self, marking: Marking, ask: Ask, voice: str, is_the_user: bool) -> None:
        message, state = marking.message, self.state
        turns = [*self.requests.stored, *(earlier.message for earlier in self.markings)]
        previous = next((turn for turn in reversed(turns) if turn.voice == message.voice), None)
        is_recent = previous is not None and message.said_at - previous.said_at <= IDLE
        if ask.kind in ("onward", "chat"):
            self.state = replace(state, off_record=(*_without(voice, state.off_record), voice))
            _add_due(marking, is_off_record=is_the_user)
        if ask.kind == "chat":
            self._take_back(marking, turns, self.requests.chat_start, EVERYONE if is_the_user else voice)
        elif previous and (ask.kind == "previous" or (ask.kind == "previous_or_next" and is_recent)):
            self._take_back(marking, turns, previous.number, voice)
        elif ask.kind in ("next", "previous_or_next"):
            self.state = replace(state, off_record_once=(*state.off_record_once, voice))

    def _take_back(self, marking: Marking, turns: list[Message], first: int, voice: str) -> None:
        """Turns of this request are never written. Those that are stored are erased."""
        covered = {turn.key: turn for turn in with_replies(self.space, turns, voice) if turn.number >= first}
        for earlier in self.markings:
            if covered.pop(earlier.message.key, None):
                earlier.hide(OFF_THE_RECORD)
        self.erased_stems += [s for turn in covered.values() if turn.role == "user" for s in telling_stems(turn.text)]
        if first < (first_new := (self.markings or [marking])[0].message.number):
            _add_due(marking, erased_turns=(first, first_new), voice=voice)

    def _forgetting(self, message: Message, ask: Ask, voice: str) -> Forgetting:
        origin = message.origin
        return Forgetting(
            message=message.key,
            conversation_id=origin.conversation_id,
            message_id=origin.message_id,
            span=ask.span,
            said_at=message.said_at,
            received_at=message.received_at,
            number=message.number,
            voice=voice,
            owners=tuple(filter(None, (origin.agent_id, origin.run_id))) if self.is_agents_key else None,
        )


def _before_lifting(marking: Marking, lift: Ask) -> tuple[int, int]:
    """With the request's own sentence, unless that goes on: "Back on the record, I keep bees"."""
    return 0, lift.span[1] if lift.is_alone else marking.within(lift.span)[0][0]


def _without(voice: str, voices: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(other for other in voices if other != voice)


def _add_due(marking: Marking, **work: object) -> None:
    marking.message = replace(marking.message, due=replace(marking.message.due or Due(), **work))
