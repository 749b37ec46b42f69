"""Carries out a committed command: the phases of shuffles, keys, tosses and open books."""

from collections.abc import Iterable, Sequence

from mentalcards import language as lang
from mentalcards.crypto.commitments import shared_number
from mentalcards.crypto.decks import by_tag
from mentalcards.crypto.locks import Pair
from mentalcards.errors import Refusal
from mentalcards.language import Person
from mentalcards.referee import events
from mentalcards.referee.cards import blind, leaving
from mentalcards.referee.cards.answers import Citations
from mentalcards.referee.cards.custody import Naming, StockedDeck
from mentalcards.referee.floor import Floor, Phases, Unfinishable
from mentalcards.referee.legality import Proposal
from mentalcards.referee.lines.line import Cited, Disproved
from mentalcards.referee.outputs import Opened, Sealed
from mentalcards.referee.phases.digests import Digests
from mentalcards.referee.phases.hidden import Committing, Disclosing, free_choice
from mentalcards.referee.phases.shuffling import Books, Locking, check_turns
from mentalcards.referee.phases.stocking import Listing, Stocking
from mentalcards.referee.phases.unlocking import Excusing, Unlocking
from mentalcards.referee.state import PendingClaim, SecretDeck, State
from mentalcards.rules import Move
from mentalcards.rules.engine.cards.effects import Added, Arranged, Counted, Effect, Shuffled, Stocked, Unlocked
from mentalcards.rules.engine.cards.keyring import can_be_done
from mentalcards.rules.engine.cards.layout import Layout, persons
from mentalcards.rules.engine.claims import is_about_cards
from mentalcards.rules.engine.plan import Reply


class Dealing:
    def __init__(self, state: State) -> None:
        self.floor = floor = Floor(state, self._has_keys)
        self._state, self._hear, self._confirm_voters = state, floor.hear, floor.confirm_voters
        self._to_do: list[Effect] = []
        self.undone: Layout | None = None
        """While cards are being handled: how they would lie, were that to fail."""
        self.citations = Citations()
        self._books: list[list[Locking]] = []
        self.unchecked: list[Locking] = []
        """Turns of the present shuffle whose proofs are still to be checked."""

    def check_proofs(self) -> None:
        turns, self.unchecked = self.unchecked, []
        if turns:
            check_turns(turns)
            self._state.checked["shuffle_proofs"] += len(turns)

    def carry_out(self, proposal: Proposal, before: Layout) -> Phases[Reply]:
        """If its cards are `Unfinishable`, they lie again as they did `before`."""
        state, reply = self._state, Reply()
        self._to_do, undone = list(proposal.effects), before.copy()
        self.undone, undone.next_card = undone, proposal.layout.next_card
        try:
            yield from self._handle_cards(proposal, before)
            yield from self._handle_blind(proposal.effects, reply)
            reply.sifted = yield from leaving.carry_out(state, proposal.effects, self._hear)
        except Unfinishable:
            self._leave_cards(undone)
            raise
        self._note_faces(proposal.effects)
        self._leave_cards(state.deal.layout)
        for part in proposal.parts:
            match part:
                case lang.Toss(sides):
                    reply.numbers.append((yield from self._toss(sides)))
                case lang.Choose(by):
                    reply.moves = {move.player: move for move in (yield from self._choose(by))}
                case lang.OpenDeck(label):
                    reply.lists += (yield from self._hear(Listing(state, label))).said.values()
                case lang.Play(excused=True):
                    yield from self._hear(Excusing(state, proposal.sender, part.keys))
                    state.deal.company.excused.add(proposal.sender)
                case lang.Release():
                    yield from self._confirm_voters()
        return reply

    def open_books(self) -> Phases[None]:
        """A shuffle in which an absentee took part stays closed, and so do those of its cards."""
        state, names = self._state, self._state.deal.custody.names
        while self._books:
            turns = self._books.pop(0)
            try:
                books = yield from self._hear(Books(state, turns))
            except Unfinishable:
                continue
            if all(card in names for card in turns[0].old_cards):
                for turn in turns:
                    names.update((card, names[books.said[turn.seat][card]]) for card in turn.new_cards)
                state.outputs.append(events.BooksOpened({card: names[card] for card in turns[-1].new_cards}))
                self._test_claims(state.deal.claims)

    def hold_to_claim(self, move: Move, cited: Cited) -> None:
        self.citations.note(move, cited)
        question = self._state.question
        if question and question.claim and is_about_cards(question, move, self._state.deal.custody.names):
            self._state.deal.claims.append(PendingClaim(question, move, cited))
            self._test_claims(self._state.deal.claims[-1:])

    def _note_faces(self, effects: Iterable[Effect]) -> None:
        custody = self._state.deal.custody
        for effect in effects:
            match effect:
                case Added(cards) | Unlocked(cards, None):
                    custody.faces.update((card, custody.pairs[card].b) for card in cards)

    def _leave_cards(self, layout: Layout) -> None:
        self._state.deal.layout, self._to_do, self.undone = layout, [], None
        self._state.deal.custody.keep_only(layout.cards)

    def _has_keys(self) -> bool:
        return not self._to_do or can_be_done(self._to_do, self._state.deal.company)

    def _handle_cards(self, proposal: Proposal, before: Layout) -> Phases[None]:
        state = self._state
        if not self._has_keys():
            raise Unfinishable
        for effect in proposal.effects:
            match effect:
                case Added(cards, names):
                    state.deal.custody.add_open(cards, names)
                    state.outputs.append(Opened(dict(zip(cards, names, strict=True))))
                case Stocked():
                    yield from self._stock(effect)
                case Shuffled():
                    yield from self._shuffle(effect)
                case _:
                    continue
            self._to_do.remove(effect)
        # No key is owed until every player has signed a digest that covers the cards. For older cards, the ballots did.
        if any(isinstance(effect, Shuffled | Stocked) for effect in proposal.effects):
            yield from self._hear(Digests(state, state.speakers))
        for shuffle in (effect for effect in proposal.effects if isinstance(effect, Shuffled)):
            state.deal.shuffles_verified += 1
            state.outputs.append(events.ShuffleVerified(len(shuffle.stages[0])))
        yield from self._unlock([effect for effect in proposal.effects if isinstance(effect, Unlocked)], before)

    def _handle_blind(self, effects: Sequence[Effect], reply: Reply) -> Phases[None]:
        state = self._state
        if arranged := [effect for effect in effects if isinstance(effect, Arranged)]:
            phase = yield from blind.arrange(state, arranged, self._hear)
            self._books += ([turn] for turn in phase.turns.values() if state.terms.open_books)
            for player, (action,) in phase.question.offers.items() if phase.question else ():
                reply.moves[player] = Move(action.verb, player=player)
                self.citations.note(reply.moves[player], phase.cited[player.seat])
        if counted := [effect for effect in effects if isinstance(effect, Counted)]:
            reply.counts = yield from blind.answer(state, counted, self._hear)

    def _stock(self, effect: Stocked) -> Phases[None]:
        state = self._state
        phase = yield from self._hear(Stocking(state, effect))
        deck = phase.said[effect.owner]
        naming = Naming({}, by_tag(deck.boxes), phase.cited[effect.owner])
        state.deal.custody.add_hidden(effect.cards, deck.pairs, naming, state.speakers, effect.owner)
        state.deal.custody.stocks[effect.cards[0]] = StockedDeck(deck.pairs, state.joint_lock, naming)
        state.commitments.secret_decks[effect.deck] = SecretDeck(
            effect.owner, len(effect.cards), state.joint_lock, deck.digest()
        )
        state.outputs.append(effect)

    def _shuffle(self, shuffle: Shuffled) -> Phases[None]:
        custody, turns = self._state.deal.custody, []
        pairs: Sequence[Pair] = [custody.pairs[card] for card in shuffle.stages[0]]
        for turn in range(len(shuffle.by)):
            turns.append((yield from self._hear(Locking(self._state, shuffle, turn, pairs))))
            self.unchecked.append(turns[-1])
            pairs = turns[-1].taken.new_pairs
        self.check_proofs()
        custody.add_hidden(shuffle.stages[-1], pairs, custody.naming_of_mix(shuffle.stages[0]), shuffle.by)
        if self._state.terms.open_books:
            self._books.append(turns)

    def _unlock(self, effects: Sequence[Unlocked], before: Layout) -> Phases[None]:
        if not effects:
            return
        state, custody = self._state, self._state.deal.custody
        opening = (card for effect in effects if effect.to is None for card in effect.cards)
        hands = {card: before.cards[card].spot.owner for card in opening if card in before.cards}
        phase = yield from self._hear(Unlocking(state, effects, hands=hands))
        for (to, card), sealed in phase.sealed.items():
            state.outputs.append(Sealed(to, card, custody.pairs[card], sealed, custody.namings[card]))
        for card, keys in (opened := phase.open).items():
            custody.open(card, keys)
        if opened:
            state.outputs.append(Opened({card: custody.names[card] for card in opened}))
            self._test_claims(state.deal.claims)

    def _commit_and_disclose(self, committing: Committing) -> Phases[Disclosing]:
        yield from self._hear(committing)
        # Without this round, a cheat could show different commitments to different players and then pick among them.
        yield from self._hear(Digests(self._state, self._state.speakers))
        return (yield from self._hear(Disclosing(self._state, committing)))

    def _toss(self, sides: int) -> Phases[int]:
        state = self._state
        shown = yield from self._commit_and_disclose(Committing(state, state.speakers, choosing=False, question=None))
        number = shared_number([salt for _, (salt, _) in sorted(shown.said.items())], sides)
        dice = state.deal.script and state.deal.script.request.dice
        die = (None if dice.faces else dice.sides) if dice else sides
        state.outputs.append(events.Tossed(sides, number, die))
        return number

    def _choose(self, person_list: lang.PersonList) -> Phases[Sequence[Move]]:
        state = self._state
        by: Sequence[Person] = persons(person_list, state.speakers)
        question = free_choice(state, by) if state.game and state.game.manual else state.question
        shown = yield from self._commit_and_disclose(Committing(state, by, choosing=True, question=question))
        moves = tuple(move for _, (_, move) in sorted(shown.said.items()) if move)
        for move in moves:
            self.hold_to_claim(move, shown.cited[move.player.seat])
        state.outputs.append(events.Chosen(moves))
        return moves

    def _test_claims(self, claims: Iterable[PendingClaim]) -> None:
        for question, move, cited in claims:
            try:
                question.test_claim(move, self._state.deal.custody.names)
            except Refusal as error:
                why = f"the cards that have opened show this move to be illegal: {error}"
                raise Disproved(cited, f"false_claim.{error.code}", why) from None
