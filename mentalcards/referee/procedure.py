"""The order of play, as straight-line code. It yields each phase in turn, and goes on when that phase is complete."""

from dataclasses import replace
from typing import NamedTuple

from mentalcards import language as lang
from mentalcards.language import Person, Position
from mentalcards.referee import events
from mentalcards.referee.between_deals import finish_deal, start_deal
from mentalcards.referee.cards.dealing import Dealing
from mentalcards.referee.floor import Interrupted, Phases, Unfinishable
from mentalcards.referee.legality import Proposal
from mentalcards.referee.lines.line import COMMAND_PHASE, Cited, Line
from mentalcards.referee.lines.record import Record
from mentalcards.referee.outputs import Cleared, Undecided
from mentalcards.referee.phases.ballots import Ballots
from mentalcards.referee.phases.base import AnyPhase
from mentalcards.referee.phases.digests import Closing, Confirming, Digests
from mentalcards.referee.phases.hidden import RevealingRules
from mentalcards.referee.seating import bookkeeping, roster
from mentalcards.referee.state import STEPS_CARRIED, State
from mentalcards.rules.engine.cards.layout import Layout
from mentalcards.rules.engine.plan import Reply


class _Agreed(NamedTuple):
    proposal: Proposal
    cited: Cited
    step: int


class Procedure:
    """It starts between steps. In version 1, a successor table has a procedure of its own."""

    def __init__(self, state: State, record: Record) -> None:
        self.state, self._record = state, record
        self.dealing = Dealing(state)
        self._floor = self.dealing.floor
        self.undecided: Ballots | None = None
        """The first round of the step whose ballots are being cast."""
        self._phases = self._run()
        self.phase = next(self._phases)
        self.last_phase: AnyPhase | None = None

    def take(self, line: Line, said: object) -> bytes | None:
        """Play a line that the open phase has judged. If it ends the game, return the digest that everyone signed."""
        state, phase = self.state, self.phase
        phase.take(line, said)
        self._record.accept(line)
        if len(phase.lines) < len(phase.speakers):
            return None
        self.last_phase = phase
        state.extend_history(self._record.write_phase(phase))
        state.progress += not isinstance(phase, Confirming) and not (isinstance(phase, Ballots) and phase.is_idle)
        start = len(state.outputs)
        try:
            self.phase = next(self._phases)
        except StopIteration as end:
            return bytes(end.value)
        if state.untold and isinstance(phase, Confirming):
            void = state.missing is not None
            state.outputs[start:start] = [replace(each, void_deal=each.deal if void else None) for each in state.untold]
            state.untold = ()
        return None

    def interrupt(self, by: frozenset[Person]) -> None:
        """The state is now that of a successor table, which these players started."""
        self.state.steps_to_carry = 0
        self.phase, self.last_phase = self._phases.throw(Interrupted(by)), None

    def _run(self) -> Phases[bytes]:
        state = self.state
        while True:
            if state.deal.script:
                self.dealing.citations.uphold(state.deal.script.request)
            if not (agreed := (yield from self._vote())):
                continue
            before = state.deal.layout
            self._commit(agreed.proposal)
            first = agreed.proposal.parts[0]
            if not isinstance(first, lang.EndDeal | lang.Resume | lang.EndGame):
                yield from self._carry_out(agreed, before)
            elif digest := (yield from self._close(agreed, first)):
                return digest

    def _vote(self) -> Phases[_Agreed | None]:
        state = self.state
        step = state.position.step + 1
        state.position = Position(step, 1, COMMAND_PHASE)
        self.undecided = first = deciding = Ballots(state)
        whole = yield from self._floor.hear_once(first, numbered=False)
        state.steps_to_carry = state.steps_to_carry - 1 if whole and first.is_carried else 0
        if whole and len(ranked := first.ranked()) > 1:
            state.position = Position(step, 2, COMMAND_PHASE)
            deciding = Ballots(state, ranked[0], ranked[1].command.id)
            whole = yield from self._floor.hear_once(deciding, numbered=False)
        self.undecided = None
        if not whole:
            # Or a silent ally could take back a bet that has been called.
            if move := first.sole_move():
                return _Agreed(move, first.cited[move.sender], step)
            self._go_on_without_absentees()
            return None
        proposal = ranked[0]
        if proposal.is_request:
            state.requests[proposal.sender] = state.requests.get(proposal.sender, 0) + 1
        objections = [*first.objections.values(), *deciding.objections.values()]
        state.commitments.rules_owed.update(reason.rule for reason in objections if isinstance(reason, lang.ByRule))
        if not deciding.objections:
            if isinstance(proposal.parts[0], lang.Play) and state.protocol.carries_steps:
                state.steps_to_carry = STEPS_CARRIED
            return _Agreed(proposal, first.cited[proposal.sender], step)
        seat, reason = min(deciding.objections.items())
        sender = state.player(proposal.sender)
        state.outputs.append(events.Declined(step, sender, proposal.command, state.player(seat), reason))
        return None

    def _commit(self, proposal: Proposal) -> None:
        state, joiners = self.state, sorted(proposal.members.keys() - self.state.seating.members.keys())
        state.terms, state.seating.members, state.commitments.rules = proposal.terms, proposal.members, proposal.rules
        state.deal.layout = proposal.layout
        state.series.begun |= isinstance(proposal.parts[0], lang.BeginGame)
        for seat in joiners:
            roster.seat_joiner(state, seat, proposal.former_seats.get(seat))
        for part in proposal.parts:
            if isinstance(part, lang.Back):
                roster.bring_back(state, part)
        if proposal.seats_someone:
            roster.recount_voters(state)
        if proposal.advances_deal:
            state.deal.underway = True
            state.requests.clear()
            state.outputs += state.deal.script.take_announcements() if state.deal.script else ()

    def _carry_out(self, agreed: _Agreed, before: Layout) -> Phases[None]:
        state, proposal = self.state, agreed.proposal
        reply: Reply | None
        if proposal.seats_someone and not state.protocol.numbers_attempts:
            yield from self._floor.hear(Digests(state, state.seating.voters))
        yield from self._floor.confirm_voters()
        try:
            reply = yield from self.dealing.carry_out(proposal, before)
            self._report(agreed)
        except Unfinishable:
            reply = None
        if not state.deal.underway:
            start_deal(state)
        elif proposal.advances_deal:
            self._tell_rules(agreed, reply)

    def _tell_rules(self, agreed: _Agreed, reply: Reply | None) -> None:
        script, move = self.state.deal.script, agreed.proposal.move
        if script and reply is None:
            script.lose(self.state.deal.layout)
        elif script and reply:
            if move:
                self.dealing.hold_to_claim(move, agreed.cited)
                reply.moves = {move.player: move}
            script.resume(reply)
        self._hear_rules()

    def _go_on_without_absentees(self) -> None:
        deal = self.state.deal
        if not deal.underway:
            return start_deal(self.state)
        if deal.script:
            deal.script.hear_of_absence(deal.layout)
        return self._hear_rules()

    def _hear_rules(self) -> None:
        state, deal = self.state, self.state.deal
        state.outputs += deal.script.take_announcements() if deal.script else ()
        if deal.company.absent and (deal.script.void if deal.script else state.game is not None):
            state.missing = tuple(sorted(deal.company.absent))

    def _close(self, agreed: _Agreed, command: lang.EndDeal | lang.Resume | lang.EndGame) -> Phases[bytes | None]:
        """What is committed here stands, whoever is declared absent before signing it."""
        state = self.state
        state.steps_to_carry = 0  # Nobody stakes anything in the next deal before it has signed a line of it.
        # Every card leaves play first: a shuffle's keys would open any that remained.
        state.deal.last_layout, state.deal.layout = state.deal.layout, Layout(state.deal.layout.next_card)
        yield from self.dealing.open_books()
        rules = yield from self._floor.hear(RevealingRules(state))
        for rule, text in sorted(item for texts in rules.said.values() for item in texts.items()):
            state.commitments.rules_owed.remove(rule)
            state.outputs.append(
                events.RuleRevealed(state.player(rule.person), state.commitments.rules[rule].name, text)
            )
        signed_by_all = yield from self._floor.hear_once(closing := Closing(state, command))
        self._report(agreed)
        if not isinstance(command, lang.EndGame):
            left = finish_deal(state, closing, closing.leaving)
            yield from self._floor.confirm_voters()
            state.outputs += left
        elif signed_by_all:
            bookkeeping.note_signers(state, closing.said)
            # Not the history's latest digest: that covers the closing lines, of which a cheat could sign two.
            return closing.digest
        else:
            state.series.last_deal_played = state.series.begun = True
            state.outputs.append(Cleared())
        state.outputs += [Undecided(state.deal.script.undecided_claims)] if state.deal.script else []
        start_deal(state)
        return None

    def _report(self, agreed: _Agreed) -> None:
        sender = self.state.player(agreed.proposal.sender)
        self.state.outputs.append(events.Committed(agreed.step, sender, agreed.proposal.command, agreed.proposal.move))
