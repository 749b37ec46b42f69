"""The poker games. Each is a variant, with the options that suit it."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from random import Random
from typing import Any, ClassVar

from mentalcards.errors import Refusal
from mentalcards.games.common import listed
from mentalcards.games.poker import bot, options
from mentalcards.games.poker.nights import house
from mentalcards.games.poker.nights.accounts import stack_of
from mentalcards.games.poker.nights.house import House
from mentalcards.games.poker.nights.night import Night
from mentalcards.games.poker.typed import check_big_blind_ante, check_plain, in_chips
from mentalcards.games.poker.variants import BY_CODE, Aim
from mentalcards.rules import Game, Move, Player, Prompt, Result, Table, View

_BIG_BET, _LIMIT, _STUD = ({**own, **house.OPTIONS} for own in (options.BIG_BET, options.LIMIT, options.STUD))


class Poker(Game):
    """A deal is one hand. Standings are the chips that each player has won or lost."""

    version = 3
    absence_means = "whoever is away is folded"
    code: ClassVar[str]
    """The variant's name in PHH."""
    streets: ClassVar[tuple[str, ...]]
    aim: ClassVar[Aim]

    def __init_subclass__(cls) -> None:
        """Fill in the facts of the variant."""
        if "code" in vars(cls):
            variant = BY_CODE[cls.code]
            cls.streets, cls.aim = tuple(street.name for street in variant.streets), variant.aim
            cls.players = vars(cls).get("players", range(2, variant.most_players + 1))
        cls.fixed_options = [key for key in house.FIXED if key in cls.options]

    def prepare(self) -> None:
        import_module("pokerkit")

    def check_options(self, options: Mapping[str, Any]) -> None:
        House.read(options, BY_CODE[self.code])
        check_plain(options)

    def check_change(self, old: Mapping[str, Any], new: Mapping[str, Any], unasked: Sequence[Player]) -> None:
        """At a cash game, whoever is out pays nothing until it has agreed to come back."""
        if unasked and (old.get("tournament") or new.get("tournament")):
            why = f"a tournament's options change only if all who entered agree, and {listed(unasked)} cannot be asked"
            raise Refusal("fixed_term", why)

    def spell_options(self, typed: Mapping[str, str], standing: Mapping[str, str] | None = None) -> dict[str, str]:
        given = super().spell_options(typed, standing)
        settings = {key: text for key, text in {**(standing or {}), **given}.items() if key == "tournament"}
        is_tournament = self.read_options(settings).get("tournament", False)
        chip_value = (standing or {}).get("chip_value", str(self.options.get("chip_value", 1)))
        spelled = in_chips(given, None if standing is None and chip_value == "1" else chip_value, is_tournament)
        if is_tournament:
            check_big_blind_ante(self.read_options({**(standing or {}), **spelled}))
        return spelled

    def planned_deals(self, options: Mapping[str, Any]) -> int:
        return 0 if options.get("tournament") else self.deals

    def may_vote_away(
        self, player: Player, options: Mapping[str, Any], standings: Mapping[Player, int], memory: Mapping[str, Any]
    ) -> bool:
        """Never a seat with tournament chips, or the others could vote themselves into the prizes."""
        accounts = (each for each in memory.get("accounts", {}).values() if each["seat"] == player.seat)
        return not options.get("tournament") or not next(map(stack_of, accounts), True)

    async def play(self, table: Table) -> Result:
        night = Night(table, House.read(table.options, BY_CODE[self.code]))
        await night.sell_chips()
        if len(night.players) > 1:
            return await self.play_hand(table, night)
        return night.result_without_a_hand()

    async def play_hand(self, table: Table, night: Night) -> Result:
        from mentalcards.games.poker.hands.hand import Hand  # This imports PokerKit.

        return await Hand(table, night).play()

    def bot(self, view: View, prompt: Prompt, random: Random) -> Move:
        return bot.choose(BY_CODE[view.display.scene["variant"]].aim, view, prompt, random)


def name_hand(view: View) -> str:
    """What this seat holds, such as "two pair, kings and fives". It is empty if the seat has no poker hand."""
    own, board = ([card.name for card in cards if card.name] for cards in (view.hand, view.cards("board")))
    if view.display.scene.get("kind") != "poker" or not view.me or not own or len(own) < len(view.hand):
        return ""
    from mentalcards.games.poker.hands.ranking import describe  # This imports PokerKit.

    variant = BY_CODE[view.display.scene["variant"]]
    return describe(variant, own, board)


class Holdem(Poker):
    """No-limit Texas hold'em: two private cards and five on the board."""

    name, code, options = "holdem", "NT", _BIG_BET


class LimitHoldem(Poker):
    """Fixed-limit Texas hold'em."""

    name, code, options = "limit-holdem", "FT", _LIMIT


class Omaha(Poker):
    """Pot-limit Omaha: a hand is exactly two of four private cards, and three from the board."""

    name, code, options = "omaha", "PO", _BIG_BET


class OmahaHiLo(Poker):
    """Fixed-limit Omaha, where the best low hand, eight or better, takes half the pot."""

    name, code, options = "omaha-hilo", "FO/8", _LIMIT


class Stud(Poker):
    """Fixed-limit seven-card stud: three cards down and four up."""

    name, code, options = "stud", "F7S", _STUD


class StudHiLo(Stud):
    """Seven-card stud, where the best low hand, eight or better, takes half the pot."""

    name, code = "stud-hilo", "F7S/8"


class Razz(Stud):
    """Seven-card stud for the lowest hand. Aces are low; straights and flushes do not count."""

    name, code = "razz", "FR"


class SingleDraw(Poker):
    """No-limit deuce-to-seven lowball with one draw."""

    name, code, options = "single-draw", "N2L1D", _BIG_BET


class TripleDraw(Poker):
    """Fixed-limit deuce-to-seven lowball with three draws."""

    name, code, options = "triple-draw", "F2L3D", _LIMIT
