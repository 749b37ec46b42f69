"""The part of the `Table` that asks: players for their moves, and hidden cards for facts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any, NoReturn, TypeAlias

from mentalcards import language as lang
from mentalcards import limits
from mentalcards.errors import GameError, Refusal
from mentalcards.language import Card
from mentalcards.language.blind import Arrange, Count
from mentalcards.rules.company import Absent
from mentalcards.rules.dealer import Dealer
from mentalcards.rules.engine.cards.arranging import Witness
from mentalcards.rules.engine.cards.effects import Arranged
from mentalcards.rules.engine.claims import Claimed, is_about_cards, undecided
from mentalcards.rules.engine.faults import calling_at
from mentalcards.rules.engine.plan import Request, Telling
from mentalcards.rules.facts import Assertion, Fact, exactly, named
from mentalcards.rules.moves import Action, Move, Player
from mentalcards.rules.questions import PASS, Check, Claim, Mode, Question, checked_offers, checked_seconds, run_rule

Offer: TypeAlias = Iterable[Action | str]
Prove: TypeAlias = Callable[[Move, Mapping[Card, str]], Iterable[Assertion]]
"""What a move must prove, given the names of the cards that it plays `face_up`. It may also raise `Refusal`."""


class Asker(Dealer):
    _interrupted: Question | None = None
    """The last question, if another than its player answered it."""

    async def ask(
        self,
        player: Player,
        actions: Offer,
        title: str = "",
        *,
        check: Check | None = None,
        claim: Claim | None = None,
        prove: Prove | None = None,
        default: Move | str | None = None,
        excuse: Mapping[str, Iterable[Card]] | None = None,
        interrupts: Mapping[Player, Offer] | None = None,
    ) -> Move:
        """Wait for one player's move. Only a legal move ever comes back.

        `check` refuses moves on public facts. `prove` gives assertions about cards that the player sees: its seat
        refuses a move that breaks them, and the table proves them before this returns. `claim` costs nothing, but is
        judged only as cards open later in this deal. `default` is played for a player who does not decide in time: a
        move, or a verb for any legal move of that action. Under `claim` or `prove`, what it leaves open is random.

        `excuse` names the verbs, such as "fold", after which the player has no stake in the result and may sleep. With
        each go the hidden cards that may still be needed, five at most, whose keys it then publishes.

        `interrupts` are moves that others may make first, while this player's clock runs. See `move.player`. If your
        next question after an interruption is to the same player, its clock runs on.
        """
        others = {other: offer for other, offer in _with_actions(interrupts or {}).items() if other != player}
        question = Question(Mode.ONE, checked_offers({player: actions, **others}), title, check, claim, default)
        if self._interrupted and self._interrupted.awaited == (player,):
            question = replace(question, turn=self._interrupted.turn)
        if excuse and self._plan.company.may_excuse:
            question = replace(question, excuses={verb: tuple(cards) for verb, cards in excuse.items()})
            if any(len(cards) > limits.CARDS_KEYED_WHEN_EXCUSED for cards in question.excuses.values()):
                raise GameError(f"an excused player gives keys for {limits.CARDS_KEYED_WHEN_EXCUSED} cards at most")
        (move,) = (await self._ask(question, prove)).values()
        return move

    async def ask_any(
        self,
        offers: Mapping[Player, Offer],
        title: str = "",
        *,
        check: Check | None = None,
        claim: Claim | None = None,
        prove: Prove | None = None,
    ) -> Move:
        """Wait, for as long as it takes, for whichever of these players moves first. See `move.player`."""
        (move,) = (await self._ask(Question(Mode.ANY, checked_offers(offers), title, check, claim), prove)).values()
        return move

    async def ask_all(
        self,
        offers: Mapping[Player, Offer],
        title: str = "",
        *,
        check: Check | None = None,
        claim: Claim | None = None,
        prove: Prove | None = None,
        default: Move | str | None = None,
    ) -> dict[Player, Move]:
        """Have these players choose at once: nobody learns a move until all are fixed."""
        question = Question(Mode.ALL, checked_offers(offers), title, check, claim, default)
        return await self._ask(question, prove, _choosing(offers))

    async def react(
        self,
        offers: Mapping[Player, Offer],
        title: str = "",
        *,
        seconds: float = 4,
        priority: Sequence[str] = (),
        check: Check | None = None,
        claim: Claim | None = None,
        prove: Prove | None = None,
    ) -> Move | None:
        """Give these players `seconds` to react, each by its own clock. Returns the reaction that wins, or None.

        The verb that comes first in `priority` wins, and among equals the player who comes first in `offers`. Each may
        also "pass", which is what silence means. A player with no legal reaction is not asked. Under `claim` or
        `prove` all answers leave when the time is up, so that nobody learns who could have reacted.

        Only the winning move's cards open. The verbs and card IDs of the other reactions are public too.
        """
        if isinstance(priority, str):
            raise GameError(f"a priority is a list of verbs, such as [{priority!r}]")
        reactions = {player: [each for each in offer if each != PASS] for player, offer in offers.items()}
        if not (offered := {player: [*offer, PASS] for player, offer in _with_actions(reactions).items()}):
            return None
        question = Question(
            Mode.ALL,
            checked_offers(offered),
            title,
            check and (lambda move: None if move.verb == PASS else check(move)),
            claim and (lambda move, names: None if move.verb == PASS else claim(move, names)),
            Move(PASS),
            seconds=checked_seconds(seconds),
            is_reaction=True,
        )

        def winning(moves: Mapping[Player, Move]) -> list[Move]:
            made = [moves[player] for player in offered if moves[player].verb != PASS]
            return sorted(made, key=lambda move: [*priority, move.verb].index(move.verb))[:1]

        proved: Prove | None = prove and (lambda move, names: () if move.verb == PASS else prove(move, names))
        return next(iter((await self._ask(question, proved, _choosing(offered), counted=winning)).values()), None)

    async def count(self, fact: Fact) -> int:
        """Tell everyone in how many ways a fact is true, and nothing else, though nobody may have seen its cards."""
        return (await self.count_all([fact]))[0]

    async def count_all(self, facts: Iterable[Fact]) -> list[int]:
        """`count` each of several facts, in one step."""
        asked = list(facts)
        hidden = [not all(card in self._names for card in fact.cards) for fact in asked]
        for fact, is_hidden in zip(asked, hidden, strict=True):
            if is_hidden:
                await self._plan.add(Count(fact.tests, (lang.ALL,)))
        counts = iter(await self._plan.take_counts() if any(hidden) else ())
        return [next(counts) if each else fact.count(self._names) for fact, each in zip(asked, hidden, strict=True)]

    async def tell(self, to: Player | Iterable[Player], fact: Fact, yes: str = "", no: str = "", **data: Any) -> None:
        """Tell some players alone in how many ways a fact is true. The rules never learn it.

        They are told the text `yes`, with the number in place of `{count}`, or `no` if it is 0, unless that text is
        empty. Their `View.told` keeps the answer with `data` for the rest of the deal. Calls in a row share a step.
        """
        seats = tuple(sorted(player.seat for player in ([to] if isinstance(to, Player) else to)))
        if seats:
            await self._plan.add(Count(fact.tests, seats), Telling(yes, no, deepcopy(data)))

    async def convict(self, move: Move, reason: str) -> NoReturn:
        """Stop the table, and name the player who made `move` in this deal a cheat.

        Only for what no honest seat can have signed. `prove` is safer, since it also keeps a player from the mistake.
        """
        await self._plan.settle()
        await Request(accusation=(move, reason))
        raise AssertionError("no table goes on after an accusation")

    async def settle_claims(self) -> None:
        """Open the cards that this deal's `claim`s still wait for, so that none is left undecided."""
        await self._plan.settle()
        while wanted := {card for claim in self._plan.claims for card in claim.needs(self._names)}.intersection(
            self._plan.layout.cards
        ):
            await self.reveal(sorted(wanted))

    async def _ask(
        self,
        question: Question,
        prove: Prove | None,
        *commands: lang.Command,
        counted: Callable[[Mapping[Player, Move]], Iterable[Move]] = lambda moves: moves.values(),
    ) -> dict[Player, Move]:
        plan = self._plan
        await plan.settle()
        self._require_present(question.offers)
        if prove:
            question = replace(question, prove=self._as_things_stand(question, prove))
        self._interrupted = None
        moves = (await Request(commands, question)).moves
        if question.mode is Mode.ONE and question.awaited[0] not in moves:
            self._interrupted = question
        if question.claim:
            claiming = (move for move in moves.values() if is_about_cards(question, move, self._names))
            plan.claims += [Claimed(question, move, plan.layout.seen_by(move.player.seat)) for move in claiming]
        moves = {move.player: move for move in counted(moves)}
        proving = len(moves) if prove else 0
        plan.proving += proving
        await self.reveal(dict.fromkeys(card for move in moves.values() for card in question.face_up(move)))
        asserted = []
        for move in moves.values():
            try:
                asserted += [(move, assertion) for assertion in question.assertions_of(move, self._names)]
            except Refusal as refusal:
                await self.convict(move, str(refusal))
        await self._prove(asserted)
        plan.proving -= proving
        return moves

    def _as_things_stand(
        self, question: Question, prove: Prove
    ) -> Callable[[Move, Mapping[Card, str]], list[Assertion]]:
        """A seat and the table must draw the same assertions from a move, so both give `prove` the very same facts."""
        layout, place = self._plan.layout, calling_at()

        def assertions(move: Move, known: Mapping[Card, str]) -> list[Assertion]:
            played = question.face_up(move)
            with self._plan.looking_at(layout):
                self._require_seen(move.player, played)
                if not isinstance(given := prove(move, {card: known[card] for card in played}), Iterable):
                    raise GameError("`prove` must raise Refusal, or return a list of assertions, which may be []")
                found = list(given)
                self._require_seen(move.player, (card for each in found for card in each.fact.cards))
            if sum(bool(each.witness) for each in found) > 1:
                raise GameError("a move can prove one `holds` at most, since that gives the cards new IDs")
            return found

        return lambda move, known: run_rule(lambda: assertions(move, known), place)

    def _require_present(self, asked: Iterable[Player]) -> None:
        company, seats = self._plan.company, {player.seat for player in asked}
        if vanished := company.take_untold() or company.named(seats & company.absent):
            raise Absent(vanished)
        if seats & (company.excused | company.released):
            raise GameError("a player who was excused or retired cannot be asked again in that deal")

    def _require_seen(self, player: Player, cards: Iterable[Card]) -> None:
        # Otherwise an honest seat could not tell a false assertion from a true one, and its player would be convicted.
        if not all(card in self._plan.layout.cards and self.sees(player, card) for card in cards):
            raise GameError(f"{player} cannot prove anything about a card that it has not seen; use count")

    async def _prove(self, asserted: Sequence[tuple[Move, Assertion]]) -> None:
        await self._hold_to([(move, each) for move, each in asserted if not each.witness])
        held = [(move, each) for move, each in asserted if each.witness]
        firsts = [(await self._arrange(move.player, each.fact.cards, each.witness))[:1] for move, each in held]
        await self._hold_to(
            [
                (move, exactly(1, named(first, each.witness), each.reason))
                for (move, each), first in zip(held, firsts, strict=True)
            ]
        )

    async def _hold_to(self, asserted: Sequence[tuple[Move, Assertion]]) -> None:
        counts = await self.count_all(assertion.fact for _, assertion in asserted)
        for (move, assertion), count in zip(asserted, counts, strict=True):
            if count not in assertion.counts:
                await self.convict(move, assertion.reason)

    async def _arrange(self, player: Player, cards: Iterable[Card], witness: Witness = ()) -> tuple[Card, ...]:
        """The new cards. Nothing waits here unless the step is full."""
        if not (old := tuple(cards)):
            return ()
        self._require_unclaimed(old)
        (effect,) = await self._plan.add(Arrange(old, player.seat), witness=witness)
        assert isinstance(effect, Arranged)
        return effect.new

    def _require_unclaimed(self, cards: Sequence[Card]) -> None:
        # Under new IDs the cards would never be held against the claim, so a liar would go free.
        if undecided((claim for claim in self._plan.claims if claim.seen.intersection(cards)), self._names):
            raise GameError("these cards are under an undecided claim: use prove= for it, or settle_claims first")


def _with_actions(offers: Mapping[Player, Offer]) -> dict[Player, list[Action | str]]:
    return {player: actions for player, offer in offers.items() if (actions := list(offer))}


def _choosing(players: Iterable[Player]) -> lang.Choose:
    return lang.Choose(tuple(sorted(player.seat for player in players)))
