"""A seat that has a number at the table: all that signs, and all that its player can do."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from mentalcards import language as lang
from mentalcards.errors import Refusal
from mentalcards.language import Card, Person, Position
from mentalcards.referee import events
from mentalcards.referee.lines.line import ASIDE_ROUND, REGROUP_ROUND, VOTE_PHASE, Line
from mentalcards.referee.outputs import Aside, Resent
from mentalcards.referee.phases.arranging import Arranging
from mentalcards.referee.phases.ballots import Ballots
from mentalcards.referee.phases.digests import Closing
from mentalcards.referee.phases.hidden import Committing
from mentalcards.referee.referee import Referee
from mentalcards.referee.regrouping.certificates import Charge
from mentalcards.referee.regrouping.due import Due
from mentalcards.referee.seating import roster
from mentalcards.rules import Move, Prompt
from mentalcards.seat.asides import Asides
from mentalcards.seat.blind import arrangements_for
from mentalcards.seat.conduct import Conduct, Forbids
from mentalcards.seat.duties import Duties
from mentalcards.seat.prompter import Prompter
from mentalcards.seat.signer import Signer
from mentalcards.seat.voter import Voter, Wish


class Chair:
    """It makes lines and sends none: each must go to the seat's referee before another is asked for."""

    def __init__(
        self, referee: Referee, signer: Signer, me: Person, known: Mapping[Card, str], conduct: Conduct
    ) -> None:
        self.me, self._referee, self._signer, self._conduct = me, referee, signer, conduct
        self._voter, self._duties = Voter(referee, me, conduct), Duties(signer.vault, me)
        self._prompter = Prompter(referee, self._voter, signer.vault, me, known)
        self.admissions, self._known = self._voter.admissions, known
        self._asides = Asides(referee, signer.vault, me)

    @property
    def leaving(self) -> bool:
        return self._asides.leaving

    @property
    def sitting_out(self) -> bool:
        """Whether the player wants to be out, or was put out by the rules and has not asked to come back."""
        return self._asides.sitting_out

    @property
    def _is_aside(self) -> bool:
        """Whether this seat has no vote, and is not on its way back to one."""
        state = self._referee.state
        stays_out = self.sitting_out or state.seating.out.get(self.me) == "eliminated"
        return stays_out and self.me in state.seating.out and self.me not in state.seating.voters

    def draft(self) -> Line | None:
        """The line that is owed now, signed; or None if none is, or we must first hear from the player."""
        referee, state, phase = self._referee, self._referee.state, self._referee.phase
        if not self._conduct.may_sign():
            return None
        if due := referee.due:
            return self._regroup(due) if self.me in due.awaited else None
        has_left = referee.attempts.is_barred(self.me) if referee.attempts else referee.frozen
        if not phase.owed_by(self.me) or has_left or self._conduct.holds_back():
            return None
        at, after = state.position, state.history
        if referee.is_taken(Line(state.table, at, self.me, "", after)):
            return None  # We signed this place over a history that we have since lost. Silence is the only safe word.
        messages: Sequence[lang.Message]
        if isinstance(phase, Ballots):
            if not (ballot := self._voter.ballot(phase)):
                return None
            messages, proposer = ballot[:1], ballot[1]
            if proposer is not None:
                at, after = at._replace(phase=VOTE_PHASE), phase.history_with(proposer)
        elif isinstance(phase, Committing) and phase.choosing:
            if not (choice := self._prompter.take_choice(phase)):
                return None
            messages = [self._duties.commit(phase, choice)]
        elif isinstance(phase, Arranging):
            if not (choice := self._prompter.take_choice(phase)) and phase.question:
                return None
            vault, lock = self._signer.vault, self._duties.lock_with
            messages = arrangements_for(phase, self.me, self._known, choice or (), vault, lock)
        else:
            messages = self._duties.answer(phase)
            if isinstance(phase, Closing):
                messages = [*messages, *self._farewell()]
        return self._signer.sign(state.version, state.table, at, self.me, after, messages)

    def aside(self, *messages: lang.Message) -> Line:
        return self._sign_outside_steps(Position(self._referee.state.position.step, ASIDE_ROUND, 0), messages)

    def charge(self, charge: Charge) -> Line:
        """Our word in the roll call. It binds us to nothing."""
        message = lang.Dismiss(charge.seat) if charge.dismissed else lang.Missing((charge.seat,))
        return self._sign_outside_steps(charge.place, [message])

    def back(self, quit: bool = False) -> lang.Back:
        """For a seat that is out: its word that it is back, or gone for good, for a voter to carry."""
        state = self._referee.state
        back = lang.Back(self.me, state.seating.times_out(self.me), roster.welcome(state), quit, b"")
        return replace(back, signature=self._signer.vault.key.sign("back", roster.back_content(state, back)))

    @property
    def can_prepare(self) -> bool:
        return self._duties.can_prepare(self._referee.phase)

    def prepare(self) -> None:
        """Use idle time."""
        self._duties.prepare(self._referee.phase)

    def prompt(self) -> Prompt | None:
        return self._prompter.prompt()

    def new_prompt(self) -> Prompt | None:
        return self._prompter.new_prompt()

    def play(self, move: Move, prompt_id: int | None = None) -> Wish:
        return self._prompter.play(move, prompt_id)

    def play_default(self) -> None:
        self._prompter.play_default()

    def send_secret_choice(self) -> None:
        self._prompter.send_secret_choice()

    def propose(self, command: lang.Command) -> Wish:
        if any(isinstance(part, lang.Play | lang.ModifyRule) for part in lang.parts_of(command)):
            # Each rests on something that only the seat knows: the player's cards, or a salt.
            raise Refusal("bad_command", "a move is made with play, and a hidden rule with add_rule")
        state = self._referee.state
        offered = state.question.offers.get(state.player(self.me), ()) if state.question else ()
        if isinstance(command, lang.EndGame) and any(action.verb == "end-game" for action in offered):
            return self.play(Move("end-game"))  # Rules that offer this move have something to do before the end.
        if self._is_aside:
            raise Refusal("not_now", "only those who are dealt in can ask that of the table")
        self._voter.wishes.append(Wish(lambda: command, needs_a_voice=True))
        return self._voter.wishes[-1]

    def add_rule(self, name: str, text: str, forbids: Forbids, replaces: int) -> Wish:
        return self._prompter.add_rule(name, text, forbids, replaces)

    def carry(self, back: lang.Back) -> None:
        """Give this `Back` as soon as no deal is under way."""
        self._voter.wishes.append(Wish(lambda: None if self._referee.state.deal.underway else back))

    def withdraw(self, wish: Wish) -> None:
        if wish in self._voter.wishes:
            self._voter.wishes.remove(wish)

    def set_properties(self, properties: Mapping[str, str]) -> Wish:
        def build() -> lang.Command:
            own = self._referee.state.seating.members[self.me]
            return lang.ModifyPlayer(
                tuple({**dict(own.properties), **properties}.items()), own.address, own.player.name
            )

        self._voter.wishes.append(Wish(build))
        return self._voter.wishes[-1]

    def go_on(self) -> None:
        """After a pause: the player is back."""
        self._voter.is_back = True

    def chat(self, text: str, to: Person | None = None, reason: lang.Reason | None = None) -> lang.Message:
        return self._asides.chat(text, to, reason)

    def digests(self) -> list[lang.Message]:
        return self._asides.digests()

    def take_replies(self) -> list[lang.Message]:
        return self._asides.take_replies()

    def hear(self, aside: Aside) -> Iterator[events.Event | Resent]:
        if aside.line.seat == self.me:
            self._signer.time = max(self._signer.time, aside.message.id.time)
        return self._asides.hear(aside)

    def note(self, event: object) -> None:
        if isinstance(event, events.Committed | events.Declined):
            self._voter.note(event)
            self._voter.is_back = not self._referee.state.terms.paused
        if isinstance(event, events.Committed) and isinstance(event.command, lang.EndDeal):
            self._asides.sitting_out |= self.me in event.command.out
        if isinstance(event, events.DealEnded | events.Voided):
            self._prompter.end_deal()
        # Kept, a request would be put to the others on our return, however long after it was meant.
        if isinstance(event, events.SatOut) and self._is_aside:
            self._voter.drop_requests(Refusal("not_now", "your request is dropped, as you are no longer dealt in"))

    def give_up(self, refusal: Refusal) -> None:
        self._voter.give_up(refusal)

    def _farewell(self) -> Iterator[lang.Message]:
        if self._referee.state.protocol.keeps_time:
            yield lang.Elapsed(self._conduct.seconds_played())
        if self.sitting_out:
            yield lang.Away()
        if self.leaving:
            yield lang.Quit()

    def _regroup(self, due: Due) -> Line | None:
        """Leave this table for a successor. No line of its steps is ever signed again."""
        referee, state, at = self._referee, self._referee.state, Position(due.number, REGROUP_ROUND, 0)
        assert referee.attempts
        # If we have lost a history that we once signed over, this would leave our own line out.
        if referee.unplayed(self.me) or referee.attempts.would_skip(self.me, due.number):
            return None
        if referee.is_taken(Line(state.table, at, self.me, "", state.history)):
            return None
        by, holds = tuple(sorted(due.by)), tuple(sorted(referee.phase.lines))
        return self._sign_outside_steps(at, [lang.Regroup(by, state.position, holds, None, state.attempt, due.against)])

    def _sign_outside_steps(self, at: Position, messages: Sequence[lang.Message]) -> Line:
        state = self._referee.state
        return self._signer.sign(state.version, state.table, at, self.me, state.history, messages)
