"""A trusted dealer with no cryptography, for testing a game's rules quickly."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from itertools import tee
from random import Random
from typing import Any, NamedTuple

from mentalcards import language as lang
from mentalcards.errors import GameError, Refusal
from mentalcards.games import load_game
from mentalcards.language import Card
from mentalcards.referee.events import WhyOut
from mentalcards.rules import Announcement, Game, Move, Player, Prompt, Result, View
from mentalcards.rules.company import Company
from mentalcards.rules.engine.candidates import every_move
from mentalcards.rules.engine.cards.arranging import SecretQuestion, Witness, ordered
from mentalcards.rules.engine.cards.effects import (
    Added,
    Arranged,
    Counted,
    Effect,
    Released,
    Relocked,
    Shuffled,
    Sifted,
    Stocked,
    Unlocked,
)
from mentalcards.rules.engine.cards.keyring import Keyring, can_be_done
from mentalcards.rules.engine.cards.layout import CardCommand, Layout
from mentalcards.rules.engine.cards.piles import pile_views, with_names
from mentalcards.rules.engine.dice import Dice
from mentalcards.rules.engine.plan import Reply
from mentalcards.rules.engine.script import Script, forfeits
from mentalcards.rules.facts import Fact
from mentalcards.rules.questions import PASS, Mode, Question, secret_lists
from mentalcards.testing.base import PracticeTable

_MOST_LISTED = 100_000


class _Call(NamedTuple):
    method: str
    arguments: tuple[Any, ...]
    seconds: int
    properties: dict[str, dict[str, str]]


class PlainDealer(PracticeTable):
    """Runs a game by the same script, layout and checks as a real table.

    Each shuffle takes the next list of `stacks` and puts those names on top, in order; None stands for any other
    card, and the rest follow at random. Each coin or die takes the next of `rolls` (a coin is true on 2). Nobody
    can cheat here, so rules that convict a player raise `GameError`.
    """

    def __init__(
        self,
        game: Game | str,
        players: int | Sequence[str] = 2,
        *,
        deals: int = 1,
        options: Mapping[str, object] | None = None,
        stacks: Iterable[Sequence[str | None]] = (),
        rolls: Iterable[int] = (),
        seed: int = 0,
    ) -> None:
        super().__init__(load_game(game), players, seed)
        if len(self.names) not in self.game.players:
            raise Refusal("bad_player_count", f"{self.game.name} cannot be played by {len(self.names)}")
        self._options = self.game.read_options({key: str(value) for key, value in (options or {}).items()})
        self._deals, self._seed, self._random = deals, seed, Random(seed)
        (self._stacks, self._all_stacks), (self._rolls, self._all_rolls) = tee(stacks), tee(rolls)
        self._calls: list[_Call] = []
        self._prompts: dict[tuple[int, Player], Prompt | None] = {}
        self._players = {name: Player(seat, name) for seat, name in enumerate(self.names)}
        self._standings = dict.fromkeys(self._players.values(), 0)
        self._layout = Layout()
        self._faces: dict[Card, str] = {}
        self._known: dict[str | None, dict[Card, str]] = {name: {} for name in (None, *self.names)}
        self._heard: dict[str | None, list[Announcement]] = {name: [] for name in self._known}
        self._told: dict[str | None, list[Announcement]] = {name: [] for name in self._known}
        self._lists: dict[str, tuple[str, ...]] = {}
        self._chosen: dict[Player, Move] = {}
        self._questions = 1
        self._results: list[Result] = []
        self.seconds = 0
        """The table's time, as the next deal will see it."""
        self.properties: dict[str, dict[str, str]] = {name: {} for name in self.names}
        """Each player's, as the next deal will see them."""
        self._out: dict[Player, WhyOut] = {}
        self._memory: Mapping[str, Any] = {}
        self._script = self._new_deal()
        self._run()

    @property
    def results(self) -> list[Result]:
        return self._results

    @property
    def finished(self) -> bool:
        return self._script.result is not None or self._script.void

    def announcements(self, name: str | None = None) -> list[Announcement]:
        return self._heard[name]

    def view(self, name: str | None = None) -> View:
        me, question = None if name is None else self._players[name], self._script.request.question
        return View(
            game=self.game.name,
            me=me,
            players=tuple(self._standings),
            standings=dict(self._standings),
            deal=self._script.table.number,
            piles=pile_views(self._layout, self._known[name], {player.seat: player for player in self._standings}),
            display=self._script.table.display,
            prompt=self._prompt(me) if me else None,
            waiting_for=tuple(each for each in question.awaited if each not in self._chosen) if question else (),
            told=tuple(self._told[name]),
            out=dict(self._out),
            excused=self._company.named(self._company.excused),
        )

    def legal_moves(self, name: str) -> list[Move]:
        """Every move that this player may make now. Text and secret names stand for their plainest value."""
        player, question, legal = self._players[name], self._script.request.question, []
        for action in prompt.actions if (prompt := self._prompt(player)) else ():
            if (moves := every_move(action, _MOST_LISTED)) is None:
                raise GameError(f"{name} can {action.verb} in over {_MOST_LISTED:,} ways, which are too many to list")
            legal += [move for move in moves if question and question.allows(player, move, self._known[name])]
        return legal

    def copy(self) -> "PlainDealer":
        """A table in the same state, with the same cards to come. It is made by playing all the moves again."""
        (self._all_stacks, stacks), (self._all_rolls, rolls) = tee(self._all_stacks), tee(self._all_rolls)
        options = self._options
        twin = PlainDealer(
            self.game, self.names, deals=self._deals, options=options, stacks=stacks, rolls=rolls, seed=self._seed
        )
        for method, arguments, twin.seconds, twin.properties in self._calls:
            getattr(twin, method)(*arguments)
        twin.seconds, twin.properties = self.seconds, deepcopy(self.properties)
        twin._bot_random.setstate(self._bot_random.getstate())
        return twin

    def vanish(self, *names: str) -> None:
        """The others declare these players absent, where the table now stands. With too few left, it is finished."""
        players = [self._players[name] for name in names]
        self._note_call("vanish", *names)
        self._out |= dict.fromkeys(players, "absent")
        if all(player.seat in self._company.released for player in players):
            return
        self._company.lose(player.seat for player in players)
        self._chosen, self._questions = {}, self._questions + 1
        self._script.hear_of_absence(self._layout)
        self._run()

    def sit_out(self, name: str) -> None:
        """From the next deal on."""
        self._out[self._players[name]] = "sitting out"
        self._note_call("sit_out", name)

    def come_back(self, name: str) -> None:
        """From the next deal on."""
        if self._out.get(self._players[name]) != "eliminated":
            self._out.pop(self._players[name], None)
        self._note_call("come_back", name)

    def play(self, name: str, move: Move | str) -> None:
        move = Move(move) if isinstance(move, str) else move
        player, question = self._players[name], self._script.request.question
        if question is None or player in self._chosen:
            raise Refusal("not_your_turn", f"it is not {name}'s turn")
        self._chosen[player] = question.rehearse(player, move, self._known[name], f"{self._questions}.{player.seat}")
        self._lists |= secret_lists(move, self._chosen[player])
        self._note_call("play", name, move)
        if self._answered(question):
            self._resume(question)
            self._run()

    def _note_call(self, method: str, *arguments: object) -> None:
        properties = {name: dict(each) for name, each in self.properties.items()}
        self._calls.append(_Call(method, arguments, self.seconds, properties))

    def _prompt(self, player: Player) -> Prompt | None:
        question, key = self._script.request.question, (self._questions, player)
        if not question or player not in question.offers or player in self._chosen:
            return None
        if key not in self._prompts:
            self._prompts[key] = question.prompt(self._questions, player, self._known[player.name])
        return self._prompts[key]

    def _resume(self, question: Question) -> None:
        moves, self._chosen, self._prompts = dict(sorted(self._chosen.items())), {}, {}
        self._questions += 1
        if isinstance(question, SecretQuestion):
            self._step({player.seat: question.picks(move, self._faces) for player, move in moves.items()})
            moves = {player: Move(move.verb, player=player) for player, move in moves.items()}
        for player, move in moves.items():
            if move.verb in question.excuses:
                self._company.excused.add(player.seat)
                for card in question.excuses[move.verb]:
                    self._company.keyrings[card].open[player.seat] = None
        self._script.resume(Reply(moves))

    def _answered(self, question: Question) -> bool:
        return question.mode is not Mode.ALL or len(self._chosen) == len(question.offers)

    def _new_deal(self) -> Script:
        self._layout = Layout(self._layout.next_card)
        self._out = {player: why for player, why in self._out.items() if why != "retired"}
        for names in (self._faces, *self._known.values()):
            names.clear()
        self._told = {name: [] for name in self._known}
        number = len(self.results) + 1
        standings = {player: score for player, score in self._standings.items() if player not in self._out}
        self._company = company = Company(
            tuple(standings),
            {player: self._standings[player] for player in self._out},
            properties={self._players[name]: each for name, each in self.properties.items()},
            seconds=self.seconds,
            may_thin=True,
            may_excuse=True,
        )
        known = self._known[None]
        return Script(self.game, self._layout, known, number, standings, self._options, self._memory, company)

    def _run(self) -> None:
        while True:
            for announcement in self._script.take_announcements():
                for name, heard in self._heard.items():
                    heard.append(with_names(announcement, self._known[name]))
            if accusation := self._script.request.accusation:
                move, reason = accusation
                raise GameError(f"the rules at {self._script.place} name {move.player} a cheat: {reason}")
            if question := self._script.request.question:
                idle = [each for each in question.offers if question.is_reaction and not self._prompt(each)]
                self._chosen |= {each: Move(PASS, player=each) for each in idle}
                if len(idle) < len(question.offers):
                    return
                self._resume(question)
                continue
            if self._script.void:
                for seat, score in forfeits(self._script.table.stakes, self._company.absent, self._dealt_in).items():
                    self._standings[self._players[self.names[seat]]] += score
            elif not self._has_keys():
                self._script.lose(self._layout)
                continue
            else:
                reply = self._step({})
                if (result := self._script.result) is None:
                    self._script.resume(reply)
                    continue
                self._results.append(result)
                self._memory = result.memory
                if len(self.results) == self._deals or result.last:
                    return
            if len(self._dealt_in) < self.game.players[0]:
                return
            self._script = self._new_deal()

    @property
    def _dealt_in(self) -> list[int]:
        return [player.seat for player in self._standings if self._out.get(player, "retired") == "retired"]

    def _has_keys(self) -> bool:
        company, trial, seats = self._company, self._layout.copy(), range(len(self.names))
        commands = [command for command in self._script.request.commands if isinstance(command, CardCommand)]
        effects = [effect for command in commands for effect in trial.apply(command, seats, company.present)]
        return can_be_done(effects, company)

    def _step(self, picks: Mapping[int, Sequence[Card]]) -> Reply:
        request, reply, opened = self._script.request, Reply(), len(self._known[None])
        tellings = iter(request.tellings)
        if request.dice:
            return Reply(numbers=self._roll(request.dice))
        for command in request.commands:
            if not isinstance(command, CardCommand):
                self._carry_out(command, reply)
                continue
            for effect in self._layout.apply(command, range(len(self.names)), self._company.present):
                if isinstance(effect, Arranged):
                    self._arrange(effect, picks.get(effect.by, ()), request.witnesses.get(effect, ()))
                elif isinstance(effect, Sifted):
                    reply.sifted = self._sift(effect)
                elif not isinstance(effect, Counted):
                    self._apply(effect)
                elif effect.to is None:
                    reply.counts.append(Fact(effect.tests).count(self._faces))
                else:
                    self._tell(effect.to, next(tellings).of(Fact(effect.tests).count(self._faces)))
        if len(self._known[None]) > opened:
            self._script.recheck_claims(self._known[None])
        return reply

    def _carry_out(self, command: lang.Command, reply: Reply) -> None:
        match command:
            case lang.Toss(sides):
                reply.numbers.append(next(self._rolls, self._random.randint(1, sides)) - 1)
            case lang.OpenDeck(deck):
                reply.lists.append(self._lists[deck])
            case lang.EndDeal(scores, out=out, eliminated=eliminated):
                self._out |= {self._players[self.names[seat]]: "sitting out" for seat in out}
                self._out |= {self._players[self.names[seat]]: "eliminated" for seat in eliminated}
                for seat, score in scores:
                    self._standings[self._players[self.names[int(seat, 16)]]] += int(score)
            case _:
                raise GameError(f"the plain dealer does not know the command {type(command).__name__}")

    def _roll(self, dice: Dice) -> list[int]:
        rolls = [next(self._rolls, self._random.randint(1, dice.sides)) for _ in range(dice.amount)]
        if not all(1 <= roll <= dice.sides for roll in rolls):
            raise Refusal("bad_stack", f"a die of {dice.sides} sides cannot roll each of {rolls}")
        if not dice.faces:
            return dice.write([roll - 1 for roll in rolls])
        faces = ([self._faces[card] for card in cards] for cards in dice.faces)
        return dice.write([names.index(str(roll)) for names, roll in zip(faces, rolls, strict=True)])

    def _arrange(self, effect: Arranged, picks: Sequence[Card], witness: Witness) -> None:
        order = ordered(self._random.sample(effect.old, len(effect.old)), self._faces, picks, witness)
        self._faces.update((new, self._faces[old]) for new, old in zip(effect.new, order, strict=True))
        self._apply(Unlocked(effect.new, effect.by))
        self._lock(effect.new, effect.among or self._company.present, effect.by if effect.of_open_cards else None)

    def _sift(self, effect: Sifted) -> tuple[Card, ...]:
        held = {self._faces[card] for card in effect.against}
        if sifted := tuple(card for card in effect.cards if self._faces[card] in held):
            self._layout.apply(lang.RemoveCards(sifted), ())
        return sifted

    def _relock(self, effect: Relocked) -> None:
        self._lock(effect.cards + effect.rest, effect.among)
        for each in effect.shown:
            self._apply(each)
        if effect.rest:
            pool = Counter(self._faces[card] for card in (effect.stock.cards if effect.stock else ()) + effect.plus)
            pool.subtract(self._faces[card] for card in effect.cards + effect.minus)
            self._faces.update(zip(effect.rest, pool.elements(), strict=True))

    def _tell(self, seats: Sequence[int], answer: Announcement) -> None:
        for name in (self.names[seat] for seat in seats):
            self._told[name].append(answer)
            self._heard[name] += [answer] if answer.text else []

    def _apply(self, effect: Effect) -> None:
        match effect:
            case Added(cards, names):
                self._faces.update(zip(cards, names, strict=True))
                self._apply(Unlocked(cards, None))
            case Stocked(cards, deck, owner):
                self._faces.update(zip(cards, self._lists[deck], strict=True))
                self._apply(Unlocked(cards, owner))
                self._lock(cards, self._company.present, owner)
            case Relocked():
                self._relock(effect)
            case Released(seat, cards):
                self._company.released.add(seat)
                self._out.setdefault(self._players[self.names[seat]], "retired")
                for card in cards:
                    self._company.keyrings[card].release(seat)
            case Shuffled(by, stages):
                self._lock(stages[-1], by)
                order = self._stacked([self._faces[card] for card in stages[0]])
                self._faces.update(zip(stages[-1], order, strict=True))
            case Unlocked(cards, to):
                for name in self._known if to is None else [self.names[to]]:
                    self._known[name].update((card, self._faces[card]) for card in cards)
                for card in self._company.keyrings.keys() & cards:
                    if to is None:
                        del self._company.keyrings[card]
                    else:
                        ring = self._company.keyrings[card]
                        ring.sealed[to] = dict.fromkeys(ring.holders)

    def _lock(self, cards: Iterable[Card], holders: Iterable[int], masked_by: int | None = None) -> None:
        self._company.keyrings.update((card, Keyring(frozenset(holders), masked_by=masked_by)) for card in cards)

    def _stacked(self, names: list[str]) -> list[str]:
        self._random.shuffle(names)
        top = next(self._stacks, ())
        for name in filter(None, top):
            if name not in names:
                raise Refusal("bad_stack", f"the stack asks for {name!r}, which this shuffle has run out of")
            names.remove(name)
        if sum(name is None for name in top) > len(names):
            raise Refusal("bad_stack", "the stack is longer than the shuffle")
        return [name or names.pop() for name in top] + names
