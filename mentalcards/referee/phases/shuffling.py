"""One player's turn in a shuffle, and the later showing of its keys at a table with open books."""

from collections.abc import Sequence
from typing import NamedTuple

from mentalcards import language as lang
from mentalcards.crypto.commitments import hashed_key
from mentalcards.crypto.group import unpack
from mentalcards.crypto.locks import Pair, masking
from mentalcards.crypto.proofs.shuffle import ZeroSum, check_shuffles, read_shuffle
from mentalcards.errors import Violation
from mentalcards.language import Card, Person
from mentalcards.referee.lines.line import Disproved, Line
from mentalcards.referee.phases.base import Phase, only
from mentalcards.referee.state import State
from mentalcards.rules.engine.cards.effects import Shuffled


class ShuffleTurn(NamedTuple):
    new_pairs: Sequence[Pair]
    hashes: Sequence[bytes]
    unchecked: ZeroSum


class Locking(Phase[ShuffleTurn]):
    """Its proof is checked together with those of the other turns, before anything can rest on the cards.

    Meanwhile the next player locks what may be false. That is harmless: a turn uses no lasting secret.
    """

    word = "shuffle"

    def __init__(self, state: State, shuffle: Shuffled, turn: int, old_pairs: Sequence[Pair]) -> None:
        self.seat = shuffle.by[turn]
        super().__init__(state, [self.seat])
        self.activity = f"shuffling ({turn + 1} of {len(shuffle.by)})"
        self.shuffle, self.turn = shuffle, turn
        self.old_cards, self.new_cards = shuffle.stages[turn : turn + 2]
        self.old_pairs, self.context, self.joint_lock = (
            old_pairs,
            state.context(self.seat),
            state.seating.lock_of(shuffle.by),
        )

    def reopen(self) -> None:
        super().reopen()
        self.context = self.state.context(self.seat)

    @property
    def taken(self) -> ShuffleTurn:
        return self.said[self.seat]

    def judge(self, line: Line, messages: Sequence[lang.Message]) -> ShuffleTurn:
        lock = only(messages, lang.Lock)
        if lock.cards != self.old_cards:
            raise Violation("false_shuffle", "the Lock is not of the cards to be shuffled")
        if len(lock.pairs) != len(self.new_cards):
            raise Violation("false_shuffle", f"a shuffle of {len(self.old_cards)} cards gave {len(lock.pairs)}")
        # New IDs follow output position. Were they free, a shuffler could mark cards with them.
        if [(key.card, len(key.hash)) for key in lock.hashed_keys] != [(card, 32) for card in self.new_cards]:
            raise Violation("false_shuffle", "the Lock does not give a hashed key for each new card, in order")
        new_pairs = [Pair.decode(pair) for pair in lock.pairs]
        unchecked = read_shuffle(self.context, self.joint_lock, self.old_pairs, new_pairs, lock.proof)
        return ShuffleTurn(new_pairs, [key.hash for key in lock.hashed_keys], unchecked)

    def try_out(self, line: Line) -> None:
        check_shuffles(self.judge(line, line.messages()).unchecked)


def check_turns(turns: Sequence[Locking]) -> None:
    """One sum for all the turns. Only if that fails is each checked alone, to find whose proof is false."""
    try:
        check_shuffles(*(turn.taken.unchecked for turn in turns))
    except Violation as error:
        if len(turns) == 1:
            raise Disproved(turns[0].cited[turns[0].seat], error.code, str(error)) from None
        for turn in turns:
            check_turns([turn])
        raise


class Books(Phase[dict[Card, Card]]):
    """The shuffle is done again from the revealed keys: a second check, which needs no proof system."""

    activity, word = "opening the books", "shuffle keys"

    def __init__(self, state: State, turns: Sequence[Locking]) -> None:
        super().__init__(state, sorted(turn.seat for turn in turns))
        self.turns: dict[Person, Locking] = {turn.seat: turn for turn in turns}

    def judge(self, line: Line, messages: Sequence[lang.Message]) -> dict[Card, Card]:
        """The old card from which each new one was made."""
        reveal, turn = only(messages, lang.Reveal), self.turns[line.seat]
        olds, news = (sorted(key.old for key in reveal.keys), tuple(key.new for key in reveal.keys))
        if reveal.rules or reveal.proof or news != turn.new_cards or olds != sorted(turn.old_cards):
            raise Violation("false_books", "the revealed shuffle keys do not lead from each old card to one new card")
        old_pairs = dict(zip(turn.old_cards, turn.old_pairs, strict=True))
        for key, promised, new_pair in zip(reveal.keys, turn.taken.hashes, turn.taken.new_pairs, strict=True):
            _, (mask,) = unpack(key.value, 0, 1)
            if hashed_key(turn.context, key.old, key.new, mask) != promised:
                raise Violation("false_books", f"the revealed key of card {key.new:X} misses its hash")
            if old_pairs[key.old].plus(masking(mask, turn.joint_lock)) != new_pair:
                raise Violation("false_books", f"the revealed key of card {key.new:X} does not make that card")
        return {key.new: key.old for key in reveal.keys}
