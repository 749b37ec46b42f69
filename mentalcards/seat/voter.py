"""Which ballot a seat casts: its player's next wish, the command that the rules call for, or a vote."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from mentalcards import language as lang
from mentalcards import limits
from mentalcards.errors import FormatError, Refusal, Violation
from mentalcards.language import Person
from mentalcards.referee import events
from mentalcards.referee.legality import Proposal, rehearse
from mentalcards.referee.phases.ballots import Ballots
from mentalcards.referee.referee import Referee
from mentalcards.referee.state import PAUSE, State
from mentalcards.rules import Action
from mentalcards.rules.questions import Mode, Question
from mentalcards.seat.admissions import ABSTAIN, Admissions
from mentalcards.seat.conduct import Conduct, Forbids

_MENDS_ITSELF: Final = ("not_begun", "after_the_deal")
_ENVELOPE_BYTES: Final = 16 * 1024  # Room for a line's envelope, and for the IDs of a CommandSet.


@dataclass(eq=False)
class Wish:
    """Something that the player wants done. It is built, and checked, anew each time that it is about to be signed.

    `build` returns None to wait for a later step, and raises `Refusal` to give up.
    """

    build: Callable[[], lang.Command | None]
    needs_a_voice: bool = False
    """Whether it lapses when the seat sits out."""
    done: bool = False
    refusal: Refusal | None = None
    signed_in_step: int | None = None


class Voter:
    def __init__(self, referee: Referee, me: Person, conduct: Conduct) -> None:
        self._referee, self._me, self._conduct = referee, me, conduct
        self.wishes: deque[Wish] = deque()
        self.admissions = Admissions(referee, me, conduct.consent)
        self.vetoes: dict[int, Forbids] = {}
        self.is_back = True
        """False from a pause until this player wants to go on."""
        self._asked: tuple[Proposal, Question] | None = None
        self._verdicts: dict[str, bool | lang.Reason] = {}
        """The player's answers about that proposal, by the question's title."""

    def question(self, ballots: Ballots) -> Question | None:
        """What the player must be asked before this seat can vote."""
        if self.admissions.question and ballots.owed_by(self._me):
            return self.admissions.question
        if self._asked and self._asked[0] in ballots.proposals.values() and ballots.owed_by(self._me):
            return None if self._asked[1].title in self._verdicts else self._asked[1]
        return None

    def decide(self, answer: str) -> None:
        """With no answer in time, a seat abstains."""
        verdict = ABSTAIN if answer == "abstain" else answer == "agree"
        if self.admissions.question:
            self.admissions.decide(verdict)
        elif self._asked:
            self._verdicts[self._asked[1].title] = verdict

    def ballot(self, ballots: Ballots) -> tuple[lang.Message, Person | None] | None:
        """Our ballot and, for a vote, whose command it answers; or None to wait."""
        self.admissions.begin_ballot()
        if not self.is_back:
            return None
        if ballots.retrying:
            if ballots.retrying.sender == self._me:
                return lang.Retry(ballots.retrying.command.id, lang.Incomplete(ballots.rival)), None
        elif command := self._own_command():
            return command, None
        return self._vote(ballots) if ballots.proposals and not self.admissions.question else None

    def note(self, event: events.Committed | events.Declined) -> None:
        wish = next((each for each in self.wishes if each.signed_in_step == event.step), None)
        if wish and event.player.seat == self._me:
            refusal = Refusal("declined", f"{event.by} disagreed") if isinstance(event, events.Declined) else None
            self._settle(wish, refusal)

    def give_up(self, refusal: Refusal) -> None:
        while self.wishes:
            self._settle(self.wishes[0], refusal)

    def drop_requests(self, refusal: Refusal) -> None:
        for wish in [each for each in self.wishes if each.needs_a_voice]:
            self._settle(wish, refusal)

    @property
    def _state(self) -> State:
        return self._referee.state

    def _own_command(self) -> lang.Command | None:
        state = self._state
        called = state.called_for()
        is_free = not state.terms.paused and state.missing is None and not state.carries(called)
        command = self._conduct.sponsor() if is_free else None
        if self.admissions.question:  # Once the next deal has begun, it would be too late to seat anyone.
            return None
        if is_free and (command := command or self._next_wish()):
            return command
        if not called or state.giver != self._me:
            return None
        return called[0] if len(called) == 1 else lang.CommandSet(called)

    def _next_wish(self) -> lang.Command | None:
        for wish in list(self.wishes):
            try:
                if (command := wish.build()) is None:
                    continue
                text = lang.spell(command)
                if len(text) > limits.LINE_BYTES - _ENVELOPE_BYTES:
                    raise Refusal("too_long", "the command does not fit in a line")
                # What counts is what the others will read, not what we meant.
                parsed = lang.parse(text)
                if not isinstance(parsed, lang.Command):
                    raise Refusal("bad_command", f"{type(parsed).__name__} is not a command")
                rehearse(self._state, self._me, parsed)
            except Refusal as refusal:
                if refusal.code not in _MENDS_ITSELF:
                    self._settle(wish, refusal)
            except (FormatError, Violation) as error:
                self._settle(wish, Refusal("bad_command", str(error)))
            else:
                wish.signed_in_step = self._state.position.step
                return parsed
        return None

    def _vote(self, ballots: Ballots) -> tuple[lang.Message, Person] | None:
        proposal, *rivals = ballots.ranked()
        to = ballots.said[proposal.sender].id
        if rivals:  # A second round will decide, so there is no need to trouble the player yet.
            reason = lang.Incomplete(ballots.said[rivals[0].sender].id) if proposal.is_request else None
            return lang.Disagree(to, reason) if reason else lang.Agree(to), proposal.sender
        verdict: bool | lang.Reason | None = self._by_our_rules(proposal)
        if verdict is True and proposal.is_request:
            verdict = self.admissions.vote(ballots, proposal) if proposal.seats_someone else self._consent_to(proposal)
        if verdict is None:
            return None
        return lang.Agree(to) if verdict is True else lang.Disagree(to, verdict or lang.Mean()), proposal.sender

    def _by_our_rules(self, proposal: Proposal) -> bool | lang.ByRule | None:
        sender, rules = (
            self._state.player(proposal.sender),
            self._state.commitments.rules.items() if proposal.may_be_vetoed else (),
        )
        for rule, hidden in (each for each in rules if each[0].person == self._me and each[1].in_force):
            if forbids := self.vetoes.get(rule.number) or self._conduct.rules.get(hidden.name):
                allowed: object = not any(forbids(sender, part) for part in proposal.parts)
            else:
                allowed = self._ask(proposal, f". Disagree if your hidden rule {hidden.name!r} forbids it")
            if allowed is None:
                return None
            if allowed is False:
                return lang.ByRule(rule)
        return True

    def _consent_to(self, proposal: Proposal) -> bool | lang.Reason | None:
        if not self._asked or self._asked[0] is not proposal or self._asked[1].title != self._title(proposal):
            verdicts = [self._conduct.consent(self._state.player(proposal.sender), part) for part in proposal.parts]
            for verdict in verdicts:
                if verdict not in (True, None):
                    return verdict
            if None not in verdicts:
                return True
        return self._ask(proposal)

    def _ask(self, proposal: Proposal, more: str = "") -> bool | lang.Reason | None:
        """The player's answer, or None until it has come."""
        title = self._title(proposal) + more
        if not self._asked or self._asked[0] is not proposal:
            self._asked, self._verdicts = None, {}
        if title not in self._verdicts and (not self._asked or self._asked[1].title != title):
            offers = {self._state.player(self._me): (Action("agree"), Action("disagree"))}
            self._asked = proposal, Question(Mode.ONE, offers, title, consent=True)
        return self._verdicts.get(title)

    def _title(self, proposal: Proposal) -> str:
        return f"{self._state.player(proposal.sender)} asks to " + ", and to ".join(map(_describe, proposal.parts))

    def _settle(self, wish: Wish, refusal: Refusal | None) -> None:
        wish.done, wish.refusal = True, refusal
        self.wishes.remove(wish)


def _describe(command: lang.Command) -> str:
    match command:
        case lang.ModifyGame(properties=PAUSE.properties):
            return "pause the game"
        case lang.ModifyGame(properties=changes):
            return "set " + ", ".join(f"{key.removeprefix('option.')} to {value}" for key, value in changes)
        case lang.EndGame():
            return "end the game now"
        case lang.EndDeal():
            return "end this deal"
    return f"give the command {type(command).__name__}"
