"""What shares a step only with its own kind. The rules plan by this check, and the referee judges by it."""

from collections.abc import Sequence

from mentalcards import language as lang
from mentalcards import limits
from mentalcards.errors import Refusal
from mentalcards.language.blind import TEST_BYTES_PER_STEP, TESTS_PER_STEP, Arrange, Count
from mentalcards.rules.engine.cards.effects import Arranged, Counted, Effect, Relocked


def stands_apart(command: lang.Command) -> bool:
    """Such commands share their phases with others of their kind, and a step with nothing else."""
    return isinstance(command, Arrange | Count | lang.Release | lang.Relock | lang.Sift)


def check_step(commands: Sequence[lang.Command], effects: Sequence[Effect]) -> None:
    if not any(map(stands_apart, commands)):
        return
    if len(set(map(type, commands))) > 1:
        raise Refusal("bad_command_set", "a Count, Arrange or Relock shares a CommandSet only with its own kind")
    if len(commands) > 1 and isinstance(commands[0], lang.Release | lang.Sift):
        raise Refusal("bad_command_set", "a Release or a Sift shares a CommandSet with nothing")
    if len({effect.among for effect in effects if isinstance(effect, Arranged | Counted | Relocked)}) > 1:
        raise Refusal("bad_command_set", "the same players take part in all the commands of a set")
    _check_relocks([effect for effect in effects if isinstance(effect, Relocked)])
    arranged = [effect for effect in effects if isinstance(effect, Arranged)]
    old = [card for effect in arranged for card in effect.old]
    if set(old).intersection(card for effect in arranged for card in effect.new):
        raise Refusal("bad_command_set", "a CommandSet cannot arrange a card that it makes")
    if len(old) > limits.CARDS_PER_SHUFFLE:
        raise Refusal("too_many_cards", f"one step arranges at most {limits.CARDS_PER_SHUFFLE:,} cards")
    counts = [effect for effect in effects if isinstance(effect, Counted)]
    if (
        sum(len(count.tests) * len(count.to or [None]) for count in counts) > TESTS_PER_STEP
        or sum(count.size for count in counts) > TEST_BYTES_PER_STEP
    ):
        raise Refusal("too_many_cards", "the tests of one step are too many or too long")


def _check_relocks(effects: Sequence[Relocked]) -> None:
    cards = [card for effect in effects for card in effect.cards]
    if len(set(cards)) < len(cards):
        raise Refusal("bad_command_set", "a CommandSet relocks a card once")
    if (
        len(cards) + sum(len(effect.rest) + len(effect.minus) for effect in effects) > limits.CARDS_PER_SHUFFLE
        or sum(len(each.cards) for effect in effects for each in effect.shown) > limits.KEYS_PER_STEP
    ):
        raise Refusal("too_many_cards", f"one step relocks and restocks at most {limits.CARDS_PER_SHUFFLE:,} cards")
