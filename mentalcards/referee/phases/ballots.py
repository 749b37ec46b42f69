"""A round of ballots: every player gives a command of its own, or a vote on one that it has seen.

A step that the votes on a move carry has only its command.
"""

from collections.abc import Sequence
from typing import NamedTuple

from mentalcards import language as lang
from mentalcards.crypto.hashing import digest
from mentalcards.errors import FormatError, GameError, Refusal, Violation
from mentalcards.language import Person
from mentalcards.referee.legality import Proposal, is_from_rules, rehearse
from mentalcards.referee.lines.line import COMMAND_PHASE, Line
from mentalcards.referee.phases.base import Phase, only
from mentalcards.referee.state import State
from mentalcards.rules.questions import Mode


class Ballot(NamedTuple):
    id: lang.MessageId
    proposal: Proposal | None = None
    objection: lang.Reason | None = None


class Ballots(Phase[Ballot]):
    activity = "agreeing"

    def __init__(self, state: State, retrying: Proposal | None = None, rival: lang.MessageId = lang.NO_ID) -> None:
        """In a second round, `retrying` is the command that priority picked, and `rival` the next after it."""
        self.is_carried = state.carries(state.called_for())
        super().__init__(state, [state.giver] if self.is_carried else state.speakers)
        self.retrying, self.rival = retrying, rival
        self.proposals: dict[Person, Proposal] = {}
        self.objections: dict[Person, lang.Reason] = {}
        self._answered: dict[bytes, Person] = {}

    @property
    def word(self) -> str:  # type: ignore[override]
        return "vote" if self.proposals else "command" if self.retrying or self.state.called_for() else "move"

    @property
    def is_idle(self) -> bool:
        """Whether the command that it is about would take play no further."""
        picked = self.retrying or next(iter(self.ranked()), None)
        return picked is not None and picked.is_idle

    @property
    def awaited(self) -> tuple[Person, ...]:
        question = self.state.question
        if self.proposals:
            return super().awaited
        if self.retrying:
            return (self.retrying.sender,)
        if self.state.called_for():
            return (self.state.giver,)
        return tuple(player.seat for player in question.awaited) if question and question.mode is Mode.ONE else ()

    def history_with(self, proposer: Person) -> bytes:
        """What a vote signs. It covers the command, or a cheat could show one command and record another."""
        return digest("answer", self.state.history, self.lines[proposer].content)

    def ranked(self) -> list[Proposal]:
        """By kind, and then by the rotating priority. An audit without the game's code must find the same order."""
        in_turn = [self.proposals[seat] for seat in self.state.priority if seat in self.proposals]
        return sorted(in_turn, key=self._urgency)

    def sole_move(self) -> Proposal | None:
        """The one `Play` that has been given, in a deal that every voter has signed a line of."""
        moves = [proposal for proposal in self.proposals.values() if isinstance(proposal.parts[0], lang.Play)]
        return moves[0] if len(moves) == 1 and self.state.deal.underway else None

    def _urgency(self, proposal: Proposal) -> int:
        first = proposal.parts[0]
        if isinstance(first, lang.Back | lang.Join):  # A Join changes the players to whom a Back has agreed.
            return 0 if isinstance(first, lang.Back) else 1
        if not self.state.protocol.ranks_requests:
            return 2
        is_change = isinstance(first, lang.ModifyGame | lang.ModifyPlayer | lang.EndGame)
        if is_change and not self.state.deal.underway:  # Its chance ends when the next deal starts.
            return 2
        # Nothing else can compete with what the rules call for, which thus goes first.
        return 4 if is_change or isinstance(first, lang.Play) else 3

    def binds(self, line: Line) -> bool:
        if line.at.phase == COMMAND_PHASE:
            return super().binds(line)
        return line.after in self._answered

    def judge(self, line: Line, messages: Sequence[lang.Message]) -> Ballot:
        if line.at.phase == COMMAND_PHASE:
            command = only(messages, lang.Command)
            return Ballot(command.id, self._legal(line.seat, command))
        return self._judge_vote(line.seat, only(messages, lang.Declaration), self._answered[line.after])

    def take(self, line: Line, said: Ballot) -> None:
        super().take(line, said)
        if said.proposal:
            self.proposals[line.seat] = said.proposal
            self._answered[self.history_with(line.seat)] = line.seat
            # An audit that lacks the game's code learns only now that this step has no votes.
            if len(self.lines) == 1 and said.proposal.from_rules and self.state.carries(said.proposal.parts):
                self.speakers, self.is_carried = (line.seat,), True
        elif said.objection:
            self.objections[line.seat] = said.objection

    def _legal(self, seat: Person, command: lang.Command) -> Proposal:
        if self.retrying:
            if (
                seat != self.retrying.sender
                or not isinstance(command, lang.Retry)
                or command.of != self.retrying.command.id
            ):
                raise Violation(
                    "bad_retry", "in a second round the only command is a Retry of the one that priority picked"
                )
            return self.retrying
        try:
            return rehearse(self.state, seat, command)
        except (Refusal, Violation, FormatError) as error:
            # Its sender had no choice, so a fault in it is the game's.
            if is_from_rules(self.state, seat, command):
                called = "called" if self.state.game else "may have called"
                raise GameError(f"the game {self.state.terms.game} {called} for an illegal command: {error}") from None
            raise Violation(f"illegal_command.{error.code}", f"illegal {type(command).__name__}: {error}") from None

    def _judge_vote(self, seat: Person, vote: lang.Declaration, proposer: Person) -> Ballot:
        if not isinstance(vote, lang.Agree | lang.Disagree) or vote.to != self.said[proposer].id:
            raise Violation("bad_vote", "a vote must be Agree or Disagree to the command that its signature covers")
        if isinstance(vote, lang.Agree):
            return Ballot(vote.id)
        proposal = self.proposals[proposer]
        if isinstance(vote.reason, lang.ByRule):
            rule = self.state.commitments.rules.get(vote.reason.rule)
            if vote.reason.rule.person != seat or not rule or not rule.in_force or not proposal.may_be_vetoed:
                raise Violation("false_veto", "Disagree cites a hidden rule that this player cannot use here")
        elif not proposal.is_request:
            raise Violation("false_objection", "Disagree to a legal command")
        return Ballot(vote.id, objection=vote.reason)
