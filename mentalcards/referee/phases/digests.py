"""A Verify round: every player signs that it holds the same history and the same state."""

from collections.abc import Collection, Iterable, Sequence
from typing import Final, NamedTuple, TypeVar

from mentalcards import language as lang
from mentalcards.errors import Violation
from mentalcards.language import Person
from mentalcards.referee.lines.line import Line
from mentalcards.referee.phases.base import Phase, expect
from mentalcards.referee.state import State

_LONGEST_DEAL: Final = 2**32
_Kind = TypeVar("_Kind", bound=lang.Message)


class Farewell(NamedTuple):
    """What a closing line adds to its digests."""

    quits: bool = False
    sits_out: bool = False
    seconds: int = 0


class Digests(Phase[Farewell]):
    activity, word, needs_everyone = "comparing digests", "signature", False

    def __init__(self, state: State, speakers: Iterable[Person]) -> None:
        super().__init__(state, speakers)
        self.expected = self._digests()

    def _digests(self) -> tuple[lang.Verify, ...]:
        messages = lang.Verify(lang.VerifyType.MESSAGES, self.state.history)
        return messages, lang.Verify(lang.VerifyType.STATUS, self.state.status())

    def reopen(self) -> None:
        super().reopen()
        self.expected = self._digests()

    def judge(self, line: Line, messages: Sequence[lang.Message]) -> Farewell:
        if len(messages) != len(self.expected):
            raise Violation("wrong_message", f"{len(self.expected)} Verify messages were due")
        for message, expected in zip(messages, self.expected, strict=True):
            verify = expect(message, lang.Verify)
            if (verify.of, verify.hash) != (expected.of, expected.hash):
                why = f"Verify Of {expected.of.value} contradicts the history that its own signature covers"
                raise Violation("false_digest", why)
        return Farewell()

    def take(self, line: Line, said: Farewell) -> None:
        super().take(line, said)
        self.state.checked["digests"] += len(self.expected)


class Confirming(Digests):
    """The voters have changed, and the old and the new all sign that they know. Until then both count."""

    activity = "confirming who plays"

    def __init__(self, state: State, speakers: Iterable[Person], opens_table: bool) -> None:
        super().__init__(state, sorted(speakers))
        self.opens_table = opens_table

    @property
    def hurried(self) -> Collection[Person]:
        staying = frozenset.intersection(*self.state.seating.quorums)
        return {*super().hurried, *(self.state.seating.electorate - staying)}

    def _digests(self) -> tuple[lang.Verify, ...]:
        return (lang.Verify(lang.VerifyType.MESSAGES, self.state.history),)  # A step may be half done.


class Closing(Digests):
    """The round that makes a result final. A player who leaves or sits out says so here, so all agree on it."""

    def __init__(self, state: State, command: lang.EndDeal | lang.Resume | lang.EndGame) -> None:
        super().__init__(state, state.seating.voters)
        self.command, self.digest = command, state.history

    @property
    def leaving(self) -> set[Person]:
        return {seat for seat, farewell in self.said.items() if farewell.quits}

    def judge(self, line: Line, messages: Sequence[lang.Message]) -> Farewell:
        rest = list(messages)

        def ends_with(kind: type[_Kind]) -> _Kind | None:
            return expect(rest.pop(), kind) if rest and isinstance(rest[-1], kind) else None

        quits, away, elapsed = ends_with(lang.Quit), ends_with(lang.Away), ends_with(lang.Elapsed)
        if (elapsed is not None) != self.state.protocol.keeps_time or (away and away.cancel):
            raise Violation("wrong_message", "a closing line holds digests, Elapsed, and then perhaps Away and Quit")
        super().judge(line, rest)
        return Farewell(quits is not None, away is not None, min(elapsed.seconds, _LONGEST_DEAL) if elapsed else 0)
