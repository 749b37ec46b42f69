"""How the cards are carried over to those who play on, and the ones that none of them sees are dealt anew."""

from collections import Counter
from collections.abc import Sequence
from typing import Final, NamedTuple

from mentalcards import language as lang
from mentalcards import limits
from mentalcards.errors import Refusal
from mentalcards.language import Card, Person
from mentalcards.rules.engine.cards.effects import Relocked, Shuffled
from mentalcards.rules.engine.cards.layout import Spot
from mentalcards.rules.engine.cards.mixes import Mix
from mentalcards.rules.engine.plan import Names, Plan

_FRESH: Final = Spot(None, "being rebuilt")
_CARDS_PER_RELOCK: Final = limits.KEYS_PER_STEP // limits.PLAYERS[-1]


class _Rebuild(NamedTuple):
    mix: Mix
    seen: dict[Card, Person]
    """Its cards that stay, each with the viewer who relocks it."""
    lost: list[Card]
    keeper: Person | None
    """Who knows what is left of it, if anyone does."""


class Carrying:
    """One try. It raises `Refusal` if some card can be neither carried nor dealt anew."""

    def __init__(self, plan: Plan, names: Names, among: tuple[Person, ...]) -> None:
        self._plan, self._names, self._among = plan, names, among

    async def run(self) -> dict[Card, Card]:
        """Returns the card that has taken the place of each lost one."""
        plan, rings = self._plan, self._plan.company.keyrings
        await self._remove(plan.layout.piles.get(_FRESH, ()))  # Of a try that another absence cut short.
        hidden = [card for card, state in plan.layout.cards.items() if not state.open]
        await self._remove([card for card in hidden if self._goes_with_its_owner(card)])
        mixes: dict[Mix, list[Card]] = {}
        for card in filter(plan.layout.cards.__contains__, hidden):
            mixes.setdefault(plan.mixes.of[card], []).append(card)
        relocks: dict[Card, Person] = {}
        rebuilds = []
        for mix, cards in mixes.items():
            stale = [card for card in cards if rings[card].holders != set(self._among)]
            if all(map(self._viewers, stale)):
                relocks |= {card: self._carrier(card) for card in stale}
            else:
                rebuilds.append(self._sort_out(mix, cards))
        await self._relock(
            relocks | {card: by for each in rebuilds if each.keeper is None for card, by in each.seen.items()}
        )
        # All the relocks share one step, and all the shuffles the next.
        restocked = [await self._restock(each) for each in rebuilds]
        decks = [
            await self._shuffle(cards or await self._add(each)) for each, cards in zip(rebuilds, restocked, strict=True)
        ]
        for each, deck in zip(rebuilds, decks, strict=True):
            if each.keeper is None and each.seen:
                await plan.add(lang.Sift(deck, tuple(each.seen), self._among))
                await plan.settle()
        await plan.settle()
        return await self._fill(rebuilds, decks)

    def _goes_with_its_owner(self, card: Card) -> bool:
        if self._plan.layout.cards[card].spot.owner not in (None, *self._among):
            return True
        stocks = self._plan.mixes.of[card].stocks
        return any(stock.owner not in self._among for stock in stocks) and not self._viewers(card)

    def _viewers(self, card: Card) -> list[Person]:
        return [seat for seat in self._among if seat in self._plan.layout.cards[card].viewers]

    def _carrier(self, card: Card, wanted: Person | None = None) -> Person:
        ring = self._plan.company.keyrings[card]
        able = [seat for seat in self._viewers(card) if wanted in (None, seat) and ring.can_relock(seat)]
        if not able:
            raise Refusal("lost_card", "a card that was mixed or arranged while it was hidden cannot be carried over")
        owner = self._plan.layout.cards[card].spot.owner
        return owner if owner in able else able[0]

    def _sort_out(self, mix: Mix, cards: Sequence[Card]) -> _Rebuild:
        layout = self._plan.layout
        if mix.discarded_by.intersection(self._among):
            raise Refusal("lost_card", "a player saw one of its cards leave play hidden, so the deck cannot be rebuilt")
        if any(stock != layout.stocks[stock.deck] for stock in mix.stocks) or mix.stocks[1:]:
            raise Refusal("lost_card", "cards of several secret decks have been shuffled together")
        holders = {card: seat for card in cards if (seat := layout.cards[card].spot.owner) in self._viewers(card)}
        viewers = [seat for card in cards for seat in self._viewers(card)]
        is_public = not mix.stocks and not any(layout.cards[card].salted for card in cards)
        # A sift shows which cards are alike, so it hides everything only if none are.
        if is_public and (not viewers or max(self._unopened(mix).values()) == 1):
            keeper = None
        else:
            fit = (seat for seat in holders.values() if all(seat in self._viewers(card) for card in holders))
            keeper = [*(stock.owner for stock in mix.stocks), *fit, *viewers, *self._among][0]
        kept = [
            card for card in cards if (keeper in self._viewers(card) if keeper is not None else self._viewers(card))
        ]
        if not holders.keys() <= set(kept):
            raise Refusal("lost_card", "several players hold cards of a deck that is secret, or repeats a name")
        seen = {card: self._carrier(card, keeper) for card in kept}
        return _Rebuild(mix, seen, [card for card in cards if card not in seen], keeper)

    def _unopened(self, mix: Mix) -> Counter[str]:
        return Counter(map(self._names.__getitem__, mix.plus)) - Counter(map(self._names.__getitem__, mix.minus))

    async def _relock(self, carriers: dict[Card, Person]) -> None:
        for seat in self._among:
            cards = tuple(card for card, carrier in carriers.items() if carrier == seat)
            for start in range(0, len(cards), _CARDS_PER_RELOCK):
                await self._plan.add(lang.Relock(cards[start : start + _CARDS_PER_RELOCK], seat, self._among))

    async def _restock(self, rebuild: _Rebuild) -> tuple[Card, ...]:
        mix, seen, _, keeper = rebuild
        if keeper is None:
            return ()
        count = sum(len(stock.cards) for stock in mix.stocks) + len(mix.plus) - len(mix.minus) - len(seen)
        restock = lang.Restock(count, _FRESH.name, mix.stocks[0].deck if mix.stocks else None, mix.plus, mix.minus)
        (effect,) = await self._plan.add(lang.Relock(tuple(seen), keeper, self._among, restock))
        assert isinstance(effect, Relocked)
        return effect.rest

    async def _add(self, rebuild: _Rebuild) -> tuple[Card, ...]:
        names = tuple(self._unopened(rebuild.mix).elements())
        await self._plan.add(lang.AddCards((lang.ALL,), names, None, _FRESH.name))
        return self._plan.layout.piles[_FRESH][-len(names) :]

    async def _shuffle(self, cards: tuple[Card, ...]) -> tuple[Card, ...]:
        (effect,) = await self._plan.add(lang.Shuffle(self._among, cards))
        assert isinstance(effect, Shuffled)
        return effect.stages[-1]

    async def _fill(self, rebuilds: Sequence[_Rebuild], decks: Sequence[Sequence[Card]]) -> dict[Card, Card]:
        """It needs no key, so no absence can undo a part of it."""
        plan, successors = self._plan, dict[Card, Card]()
        for each, deck in zip(rebuilds, decks, strict=True):
            fresh = [card for card in deck if card in plan.layout.cards][: len(each.lost)]
            successors |= zip(each.lost, fresh, strict=True)
            for old, new in zip(each.lost, fresh, strict=True):
                plan.mixes.of[new] = plan.mixes.of.pop(old)
        for owner, name in dict.fromkeys(plan.layout.cards[card].spot for card in successors):
            pile = tuple(successors.get(card, card) for card in plan.layout.piles[Spot(owner, name)])
            await plan.add(lang.Put(pile, name) if owner is None else lang.Draw(pile, owner, name))
        await self._remove([*successors, *plan.layout.piles.get(_FRESH, ())])
        await plan.settle()
        return successors

    async def _remove(self, cards: Sequence[Card]) -> None:
        if cards:
            await self._plan.add(lang.RemoveCards(tuple(cards)))
