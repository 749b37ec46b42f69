"""The seat itself: lines go in, and signed lines, events and a view come out."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from mentalcards import language as lang
from mentalcards.crypto.proofs.keys import unseal
from mentalcards.errors import Refusal
from mentalcards.language import Card, Person
from mentalcards.referee import events
from mentalcards.referee.cards.answers import CountTold
from mentalcards.referee.lines.line import Line
from mentalcards.referee.lines.places import Reception
from mentalcards.referee.outputs import (
    Accepted,
    Aside,
    BetweenDeals,
    Cleared,
    Opened,
    Output,
    Recorded,
    Resent,
    Rewound,
    Sealed,
    Undecided,
)
from mentalcards.referee.phases.arranging import Arranging
from mentalcards.referee.phases.ballots import Ballots
from mentalcards.referee.referee import Referee
from mentalcards.referee.regrouping.certificates import Charge
from mentalcards.referee.seating.seats import Seating
from mentalcards.referee.seating.terms import Terms
from mentalcards.referee.state import State
from mentalcards.rules import Announcement, View
from mentalcards.rules.engine.cards.effects import Arranged, Stocked
from mentalcards.rules.engine.cards.piles import pile_views, with_names, with_own_cards
from mentalcards.rules.questions import Mode
from mentalcards.seat.asides import Asides
from mentalcards.seat.blind import bots_secret_moves, label_of, read_answer
from mentalcards.seat.chair import Chair
from mentalcards.seat.conduct import Conduct
from mentalcards.seat.signer import Signer

SeatOutput: TypeAlias = events.Event | Accepted | Recorded | Resent | Rewound | Aside | BetweenDeals


class Seat:
    """A spectator, until a `Join` with its key is committed and gives it a `Chair`."""

    def __init__(self, referee: Referee, signer: Signer, conduct: Conduct | None = None) -> None:
        self.referee, self.signer, self.vault = referee, signer, signer.vault
        self.known: dict[Card, str] = {}
        """The names of the cards of this deal that this seat may see."""
        self._chair: Chair | None = None
        self._conduct = conduct or Conduct()
        self._undecided_claims = 0
        self._told: tuple[Announcement, ...] = ()
        self._last_deal: events.DealEnded | None = None
        self._outputs: list[SeatOutput] = []
        self._learn()

    @property
    def state(self) -> State:
        return self.referee.state

    @property
    def seating(self) -> Seating:
        return self.state.seating

    @property
    def terms(self) -> Terms:
        return self.state.terms

    @property
    def step(self) -> int:
        return self.state.position.step

    @property
    def me(self) -> Person | None:
        """Our seat's number, if we have ever had one."""
        return self._chair.me if self._chair else None

    @property
    def chair(self) -> Chair | None:
        """While we hold a seat at a table that has not ended."""
        chair, referee = self._chair, self.referee
        return chair if chair and not referee.outcome and referee.state.seating.has_voice(chair.me) else None

    @property
    def undecided_claims(self) -> int:
        """In all deals so far."""
        script = self.state.deal.script
        return self._undecided_claims + (script.undecided_claims if script else 0)

    def require_chair(self) -> Chair:
        if self.referee.outcome:
            raise Refusal("table_ended", "the table has ended")
        if not (chair := self.chair):
            raise Refusal("not_seated", "only a seated player can do that")
        return chair

    def receive(self, line: Line) -> Reception:
        reception = self.referee.receive(line)
        self._learn()
        return reception

    def speak(self) -> bool:
        """Sign one line that is owed, if there is one. It passes through the referee like anyone else's."""
        if not (chair := self.chair):
            return False
        replies = chair.take_replies()
        if line := chair.aside(*replies) if replies else chair.draft():
            self.receive(line)
        elif prompt := chair.new_prompt():
            self._outputs.append(events.Prompted(prompt))
        return line is not None

    def play_default(self) -> None:
        """Answer for a player who has not decided in time."""
        chair, question = self.require_chair(), self.state.question
        prompt = chair.prompt()
        for move in bots_secret_moves(self.referee.phase, self.view, self.vault.entropy):
            with suppress(Refusal):
                chair.play(move)
                break
        chair.play_default()
        # A move in turn says by itself that the clock made it, and to let a window pass is no failing.
        was_due = question and question.mode is Mode.ALL and not question.is_reaction
        if prompt and not prompt.consent and was_due and not chair.prompt():
            self._outputs.append(events.TimedOut())

    def say_aside(self, *messages: lang.Message) -> None:
        self.receive(self.require_chair().aside(*messages))

    def charge_against(self, seat: Person, dismissed: bool = False) -> Charge:
        """That it has not sent the line that it owes now; or that it is voted away."""
        attempts, due = self.referee.attempts, self.referee.due
        assert attempts
        return Charge(attempts.moment, due.number if due and not dismissed else self.state.attempt, seat, dismissed)

    def sign_charge(self, charge: Charge) -> None:
        """Once only, however often it is asked."""
        chair, attempts = self.require_chair(), self.referee.attempts
        if attempts and chair.me not in attempts.certificates.signers(charge):
            self.receive(chair.charge(charge))

    def take_outputs(self) -> list[SeatOutput]:
        self._learn()
        if self._chair and not self.chair:
            self._chair.give_up(Refusal("table_ended", "the table has ended"))
        taken, self._outputs = self._outputs, []
        return taken

    def view(self) -> View:
        state, phase, live = self.state, self.referee.phase, not self.referee.outcome
        players, dealing = state.seating.players, state.series.begun and not state.is_over()
        absent = [seat for seat, why in state.seating.out.items() if why != "eliminated"]
        awaited = phase.awaited or (sorted(absent) if state.is_short_handed else ())
        result = state.deal.script.result if state.deal.script and state.deal.underway else None
        dealing = dealing and not state.is_short_handed
        last = None if dealing else self._last_deal
        # While a result waits for a sleeper's signature, the cards stay on show.
        layout = state.deal.last_layout if result and not state.deal.layout.cards else state.deal.layout
        layout = phase.layout_before if isinstance(phase, Arranging) else layout
        return View(
            game=state.terms.game,
            me=None if self.me is None else players[self.me],
            players=tuple(players[seat] for seat in state.seating.seated),
            standings=state.seating.named_standings(),
            deal=state.series.deals_finished + dealing,
            piles=last.piles if last else pile_views(layout, self.known, players),
            display=last.display if last else state.display,
            prompt=self.chair.prompt() if self.chair else None,
            waiting_for=tuple(players[seat] for seat in awaited) if live else (),
            activity=self._activity() if live else "",
            told=self._told,
            shuffles_verified=state.deal.shuffles_verified,
            out={players[seat]: why for seat, why in state.seating.out.items()},
            excused=tuple(players[seat] for seat in sorted(state.deal.company.excused)),
            result=result.summary if result else None,
        )

    def _activity(self) -> str:
        state, phase = self.state, self.referee.phase
        if self.referee.frozen or state.missing is not None:
            return "getting ready to play on"
        if state.terms.paused:
            return "paused until everyone is back"
        if not state.series.begun:
            return f"waiting until {state.terms.players} players are here"
        if state.is_short_handed:
            return f"waiting until {state.terms.fewest} players are in"
        return "playing" if isinstance(phase, Ballots) and not state.called_for() else phase.activity

    def _learn(self) -> None:
        for output in self.referee.take_outputs():
            self._outputs += self._private_side(output)
        if self._chair and not self._is_ours(self._chair.me):  # Our Join lay beyond the history that stood.
            self._chair.give_up(Refusal("not_seated", "the table went on without seating us"))
            self._chair = None

    def _is_ours(self, seat: Person) -> bool:
        return seat in self.state.seating.members and self.vault.is_ours(self.state.seating.members[seat])

    def _private_side(self, output: Output) -> Sequence[SeatOutput]:
        match output:
            case Opened(names):
                self.known.update(names)
            case Sealed(to, card, pair, keys, naming):
                if to == self.me and self._is_ours(to):
                    secrets = self.vault.locks(self.state.seating.members[to].locks)
                    self.known[card] = naming.name(unseal(secrets, pair, keys)) or ""
            case Stocked(cards, deck, owner):
                if owner == self.me:
                    self.known.update(zip(cards, self.vault.secret_list(deck), strict=True))
            case Arranged(by, _, new):
                if by == self.me:
                    self.known.update(zip(new, self.vault.secret_list(label_of(output)), strict=True))
            case CountTold(to):
                if to == self.me:
                    self._told += (read_answer(output, self.vault.locks(self.state.seating.members[to].locks)),)
                    return self._told[-1:] if self._told[-1].text else ()
            case Undecided(claims):
                self._undecided_claims += claims
            case Cleared():
                self._told = ()
                self.known.clear()
            case Announcement():
                return [with_names(output, self.known)]
            case Rewound():
                self.known.clear()
                return [output]
            case events.DealEnded(number) if self._last_deal and number <= self._last_deal.number:
                pass  # It was told before a rewind, and has stood.
            case events.DealEnded():
                self._last_deal = replace(output, piles=with_own_cards(output.piles, self.known))
                self._note(output)
                return [self._last_deal]
            case Aside():
                heard = self.chair.hear(output) if self.chair else ()
                return [output, *Asides.public_events(self.state, output), *heard]
            case _:
                self._note(output)
                return [output]
        return ()

    def _note(self, output: SeatOutput) -> None:
        if isinstance(output, events.Seated) and self._is_ours(output.player.seat):
            self._chair = Chair(self.referee, self.signer, output.player.seat, self.known, self._conduct)
        elif self._chair:
            self._chair.note(output)
