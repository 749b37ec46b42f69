"""The `Table` that a game is handed: an honest dealer, as far as the game can tell."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from mentalcards.errors import GameError
from mentalcards.language import Card
from mentalcards.language.blind import Arrange
from mentalcards.rules.asking import Asker
from mentalcards.rules.dealer import Pile
from mentalcards.rules.engine.cards.arranging import SecretQuestion
from mentalcards.rules.engine.cards.effects import Arranged
from mentalcards.rules.engine.dice import Dice
from mentalcards.rules.facts import Assertion, card_names
from mentalcards.rules.leaving import CHOOSING, Leaving
from mentalcards.rules.moves import Action, Cards, Choice, Field, Player, PlayerChoice
from mentalcards.rules.questions import Mode, checked_offers, checked_seconds

_Option = TypeVar("_Option", str, Player)
_SECRET_SECONDS = 30


class Table(Asker, Leaving):
    """One deal. The game sees IDs for hidden cards and names only for open ones, so it cannot leak a card."""

    async def mix(self, *hands: Pile) -> None:
        """Have the owner of each hand mix it. It still sees its cards, under new IDs that nobody else can follow."""
        for hand in hands:
            if hand.owner is None:
                raise GameError(f"only a hand can be mixed; shuffle the pile {hand.name}")
            await self._arrange(hand.owner, hand)

    async def gather(self, player: Player, cards: Iterable[Card], like: Card) -> tuple[Card, ...]:
        """Have a player's seat mix cards, with those first that bear the name of `like`. Return the new cards.

        The player is not asked, and the order is not proved. But n such cards cannot all hide in the first n - 1
        places, so a `count` of the others tells whether there are n, and of an honest seat's cards nothing more.
        """
        self._require_seen(player, [like])
        return await self._arrange(player, cards, like)

    async def arrange(
        self,
        offers: Mapping[Player, Iterable[Card]],
        take: int,
        title: str = "",
        *,
        label: str = "cards",
        prove: Callable[[Player, tuple[Card, ...]], Iterable[Assertion]] | None = None,
    ) -> dict[Player, tuple[Card, ...]]:
        """Have each player secretly pick `take` of some cards that it sees, in an order of its choice, all at once.

        New cards, which that player alone sees, replace the old: the picked ones first, which are returned, and then
        the rest at random. `prove` gives what the picked cards must satisfy, such as being a legal fleet.
        """
        offered = {player: tuple(cards) for player, cards in offers.items()}
        fields: dict[Player, Field] = {
            player: Cards(label, cards, take, take, ordered=True) for player, cards in offered.items()
        }
        return await self._pick("arrange", fields, offered, take, title, prove)

    async def choose_secretly(
        self,
        players: Iterable[Player],
        options: Sequence[str] | Sequence[Player],
        title: str = "",
        *,
        hand: str = "choice",
        seconds: float | None = _SECRET_SECONDS,
        prove: Callable[[Player, Card], Iterable[Assertion]] | None = None,
    ) -> dict[Player, Card]:
        """Have each player choose one of `options`, all at once. A choice is a card in its `hand` that it alone sees.

        Ask about that card with `named(card, option)`, or `reveal` it. Where a hidden role chooses, ask everyone who
        might have that role, and let a fact pick out the choice that matters.

        Several players have `seconds` to choose, and all their choices leave at the end of that time, so that nobody
        sees who thought longest. With None, each leaves when it is made.
        """
        names = [card_names(option)[0] for option in options]
        if len(set(names)) != len(names):
            raise GameError("the options of a secret choice must differ")
        people = [option for option in options if isinstance(option, Player)]
        field = PlayerChoice("player", people) if people else Choice("choice", names)
        offered = {player: tuple(await self.add_cards(names, self.hand(player, CHOOSING))) for player in players}
        about_first = (lambda player, cards: prove(player, cards[0])) if prove else None
        window = checked_seconds(seconds) if seconds is not None and len(offered) > 1 else None
        picked = await self._pick("choose", dict.fromkeys(offered, field), offered, 1, title, about_first, window)
        await self._keep(picked, hand)
        return {player: card for player, (card,) in picked.items()}

    async def secret_ballot(
        self,
        players: Iterable[Player],
        options: Sequence[_Option],
        title: str = "",
        *,
        seconds: float | None = _SECRET_SECONDS,
        prove: Callable[[Player, Card], Iterable[Assertion]] | None = None,
    ) -> dict[_Option, int]:
        """How many players chose each option. Nobody learns who chose which."""
        chosen = await self.choose_secretly(players, options, title, hand="ballot", seconds=seconds, prove=prove)
        await self.move(chosen.values(), self.pile("ballots"))
        cards = await self.shuffle(chosen.values())
        names = await self.reveal(cards)
        await self.remove(cards)
        return {option: names.count(card_names(option)[0]) for option in options}

    async def roll_secretly(
        self, counts: Mapping[Player, int], sides: int = 6, hand: str = "dice"
    ) -> dict[Player, Pile]:
        """Roll each player so many fair dice that it alone sees. A die is a card in its `hand`, named "1" and up."""
        # Each player hides the faces of a die in an order of its own, and then a public toss picks the position.
        faces = [str(face) for face in range(1, sides + 1)]
        owners = [player for player, count in counts.items() for _ in range(count)]
        added = [(await self.add_cards(faces, self.hand(owner, CHOOSING)))[-sides:] for owner in owners]
        hidden = tuple([await self._arrange(owner, cards) for owner, cards in zip(owners, added, strict=True)])
        rolled = list(zip(owners, hidden, await self._plan.roll(Dice(len(owners), sides, hidden)), strict=True))
        await self._keep({p: [cards[at] for owner, cards, at in rolled if owner == p] for p in counts}, hand)
        return {player: self.hand(player, hand) for player in counts}

    async def pick_teams(self, names: Sequence[str], title: str = "Pick your team") -> dict[str, tuple[Player, ...]]:
        """Have the players, in turn, join teams that are as even as can be. They stay so until the players change."""
        key = "teams " + ", ".join(names)
        teams: dict[str, tuple[Player, ...]] = self.memory.get(key, {})
        if tuple(sorted(player for team in teams.values() for player in team)) != self.players:
            teams = dict.fromkeys(names, ())
            size, larger = divmod(len(self.players), len(names))
            for player in self.players:
                room = size + (sum(len(team) > size for team in teams.values()) < larger)
                name, *others = [name for name, team in teams.items() if len(team) < room]
                if others:
                    (name,) = (await self.ask(player, [Action("pick", Choice("place", [name, *others]))], title)).args
                teams[name] += (player,)
                self.announce(f"{player}: {name}")
        self._plan.kept[key] = teams
        return dict(teams)

    async def pick_seats(self, names: Sequence[str], title: str = "Pick your seat") -> dict[str, Player]:
        """As `pick_teams`, with one player to a seat. The seats that are taken come back in the order of `names`."""
        if len(names) < len(self.players):
            raise GameError(f"{len(self.players)} players cannot take {len(names)} seats")
        return {name: team[0] for name, team in (await self.pick_teams(names, title)).items() if team}

    async def _pick(
        self,
        verb: str,
        fields: Mapping[Player, Field],
        offered: Mapping[Player, tuple[Card, ...]],
        take: int,
        title: str,
        prove: Callable[[Player, tuple[Card, ...]], Iterable[Assertion]] | None,
        seconds: float | None = None,
    ) -> dict[Player, tuple[Card, ...]]:
        plan = self._plan
        offers = checked_offers({player: [Action(verb, field)] for player, field in fields.items()})
        await plan.settle()
        self._require_present(fields)
        self._require_unclaimed([card for cards in offered.values() for card in cards])
        effects = await plan.add_together([Arrange(cards, player.seat) for player, cards in offered.items()])
        arranged = dict(zip(offered, (each for each in effects if isinstance(each, Arranged)), strict=True))
        picked = {player: effect.new[:take] for player, effect in arranged.items()}
        assertions = {player: list(prove(player, cards)) if prove else [] for player, cards in picked.items()}
        for player, asserted in assertions.items():
            cards = {card for assertion in asserted for card in assertion.fact.cards}
            self._require_seen(player, cards)
            if cards.intersection(arranged[player].new[take:]) or any(each.witness for each in asserted):
                raise GameError("a secret pick cannot prove `holds`, or anything about the cards that it leaves")
        question = SecretQuestion(
            Mode.ALL, offers, title, seconds=seconds, arrangements=arranged, assertions=assertions
        )
        moves = (await plan.settle(question=question)).moves
        proving = sum(map(bool, assertions.values()))
        plan.proving += proving
        await self._prove([(moves[player], each) for player, asserted in assertions.items() for each in asserted])
        plan.proving -= proving
        return picked

    async def _keep(self, picked: Mapping[Player, Sequence[Card]], hand: str) -> None:
        for player, cards in picked.items():
            await self.move(cards, self.hand(player, hand))
        await self.remove(card for player in picked for card in self.hand(player, CHOOSING))
