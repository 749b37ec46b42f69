"""Chat, whispers and small requests: the messages that stand outside the steps."""

from collections.abc import Iterator
from typing import Final

from mentalcards import language as lang
from mentalcards import limits
from mentalcards.crypto.hashing import Context
from mentalcards.crypto.locks import SecretLocks
from mentalcards.crypto.whispers import overhear, whisper
from mentalcards.errors import Refusal
from mentalcards.language import Card, Person
from mentalcards.referee import events
from mentalcards.referee.lines.line import Line
from mentalcards.referee.outputs import Aside, Resent
from mentalcards.referee.phases.ballots import Ballots
from mentalcards.referee.phases.unlocking import Unlocking
from mentalcards.referee.referee import Referee
from mentalcards.referee.state import State
from mentalcards.seat.vault import Vault

_STATEMENTS_HEARD: Final = 4
"""Each may cost us a multiplication, and thousands fit in an aside."""
_ID_BYTES: Final = 64
_APART: Final = "(to those who are out) "


def _talking_apart(state: State) -> list[Person]:
    script = state.deal.script
    return sorted(player.seat for player in script.table.talk_apart) if script else []


class Asides:
    def __init__(self, referee: Referee, vault: Vault, me: Person) -> None:
        self._referee, self._vault, self._me = referee, vault, me
        self.leaving = False
        """Set by hearing our own `Quit`, so that it survives a restart."""
        self.sitting_out = False
        """Likewise, by our own `Away`."""
        self._replies: list[lang.Message] = []
        self._last_status = (b"", b"")
        self._resent: dict[Person, Line] = {}

    @staticmethod
    def public_events(state: State, aside: Aside) -> Iterator[events.Event]:
        player = state.player(aside.line.seat)
        match aside.message:
            case lang.Say(text, reason) if player.seat not in _talking_apart(state):
                yield events.Chat(player, text[: limits.TEXT_CHARACTERS], reason=reason)
            case lang.Quit():
                yield events.Leaving(player)
            case lang.Dismiss(target) if target in state.seating.seated:
                yield events.VotedAgainst(player, state.player(target))
            case lang.Private([lang.RequestJoin(seat, _)]):
                yield events.Invited(player, seat)

    def hear(self, aside: Aside) -> Iterator[events.Event | Resent]:
        sender, message = aside.line.seat, aside.message
        self.leaving |= sender == self._me and isinstance(message, lang.Quit)
        if sender == self._me and isinstance(message, lang.Away):
            self.sitting_out = not message.cancel
        if isinstance(message, lang.Verify) and message.of is lang.VerifyType.STATUS:
            if aside.line.after == self._state.history and self._status() not in (None, message.hash):
                warning = f"{self._state.player(sender)} holds our history, but another state"
                yield events.Notice(warning, "warning", "confused_state")
            return
        if not isinstance(message, lang.Private) or message.to not in (None, self._me):
            return
        player, apart = self._state.player(sender), _talking_apart(self._state)
        heard = len(apart) if sender in apart and message.to is None else 0  # It has a whisper for each of them.
        for statement in dict.fromkeys(message.statements[: max(heard, _STATEMENTS_HEARD)]):
            match statement:
                case lang.Whisper(box):
                    yield from self._overhear(aside.line, box, private=message.to is not None)
                case _ if sender == self._me:
                    pass
                case lang.RequestStatus():
                    status = lang.Status(self._state.position, self._state.series.deals_finished, self._state.history)
                    self._replies.append(lang.Private((status,), sender))
                case lang.Status():
                    yield events.StatusReported(player, statement)
                case lang.RequestKey(card):
                    yield from self._key_already_sent(card, sender)

    def _overhear(self, line: Line, box: bytes, private: bool) -> Iterator[events.Chat]:
        state, apart = self._state, _talking_apart(self._state)
        if line.seat in apart and self._me not in apart:
            return
        them = state.seating.members[line.seat]
        context, secrets = Context(line.table, line.at.step, them.key.encoded), self._secrets
        if (text := overhear(context, secrets, them.locks.seal, box)) is not None:
            yield events.Chat(them.player, ("" if private else _APART) + text[: limits.TEXT_CHARACTERS], private)

    def digests(self) -> list[lang.Message]:
        """What we send on each new link. In the middle of a step, the state has no digest."""
        status = self._status()
        return [
            lang.Verify(lang.VerifyType.MESSAGES, self._state.history),
            *([lang.Verify(lang.VerifyType.STATUS, status)] if status else []),
        ]

    @property
    def _state(self) -> State:
        return self._referee.state

    @property
    def _secrets(self) -> SecretLocks:
        return self._vault.locks(self._state.seating.members[self._me].locks)

    def _status(self) -> bytes | None:
        state = self._state
        if not isinstance(self._referee.phase, Ballots) or state.missing is not None:
            return None
        if self._last_status[0] != state.history:  # Kept, so that others cannot have us hash it over and over.
            self._last_status = state.history, state.status()
        return self._last_status[1]

    def take_replies(self) -> list[lang.Message]:
        taken, self._replies = self._replies[-limits.PLAYERS[-1] :], []
        return taken

    def chat(self, text: str, to: Person | None = None, reason: lang.Reason | None = None) -> lang.Message:
        if len(text) > limits.TEXT_CHARACTERS:
            raise Refusal("too_long", f"a message has at most {limits.TEXT_CHARACTERS} characters")
        state, say, apart = self._state, lang.Say(text, reason), _talking_apart(self._state)
        if to is None and self._me not in apart:
            return say
        if to is not None and (to not in state.seating.seated or to == self._me):
            raise Refusal("no_such_player", "a private message goes to another seated player")
        if self._me in apart and to not in (None, *apart):
            raise Refusal("not_now", "you are out of the game, so only the others who are out can hear you")
        lang.spell(say)
        seals = (state.seating.members[seat].locks.seal for seat in (apart if to is None else [to]))
        boxes = (whisper(state.context(self._me), self._secrets, seal, text, self._vault.entropy) for seal in seals)
        message = lang.Private(tuple(map(lang.Whisper, boxes)), to)
        if len(lang.spell(message)) > limits.ASIDE_BYTES - _ID_BYTES:
            raise Refusal("too_long", "that is too long for so many listeners; send it in parts")
        return message

    def _key_already_sent(self, card: Card, asker: Person) -> Iterator[Resent]:
        """No key is ever made on request. Someone who lacks one can only be stuck in the latest unlocking."""
        for phase in (self._referee.phase, self._referee.last_phase):
            if isinstance(phase, Unlocking) and any(card in phase.wanted.get(to, ()) for to in (None, asker)):
                line = phase.lines.get(self._me)
                if line and self._resent.get(asker) is not line:  # Once: the line may be far longer than the request.
                    self._resent[asker] = line
                    yield Resent(line)
