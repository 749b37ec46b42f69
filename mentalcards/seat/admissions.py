"""A seat's word on a `Join`: yes, no, or leave it to the others.

One no refuses it. A seat that leaves it to the others, or whose player does not answer, agrees only once more than
half of the voters have. So at a table of two, nobody can seat a spare key and outvote the other player.
"""

from typing import Final, TypeAlias

from mentalcards import language as lang
from mentalcards.crypto.signatures import fingerprint
from mentalcards.language import Person
from mentalcards.referee.legality import Proposal
from mentalcards.referee.phases.ballots import Ballots
from mentalcards.referee.referee import Referee
from mentalcards.rules import Action
from mentalcards.rules.questions import Mode, Question
from mentalcards.seat.conduct import Consent

Verdict: TypeAlias = bool | lang.Reason
ABSTAIN: Final = lang.Thinking()
_ANSWERS: Final = (Action("agree"), Action("disagree"), Action("abstain", label="leave it to the others"))


class Admissions:
    def __init__(self, referee: Referee, me: Person, consent: Consent) -> None:
        self._referee, self._me, self._consent = referee, me, consent
        self.follows: Person | None = None
        """For a bot that a person runs: that person's seat, whose yes is enough."""
        self.question: Question | None = None
        """What our ballot waits for the player to answer."""
        self._asked: tuple[bytes, Question] | None = None
        self._answers: dict[bytes, Verdict] = {}
        self._late_in: object = None
        """The phase in which our time ran out."""

    @property
    def has_majority(self) -> bool:
        """Whether more than half of the voters have said yes in the open ballot."""
        ballots = self._referee.phase
        if not isinstance(ballots, Ballots) or len(ballots.proposals) != 1:
            return False
        return 2 * len(_yeses(ballots)) > len(ballots.speakers)

    def begin_ballot(self) -> None:
        """A question stays open only if this ballot needs it too. An applicant may have gone meanwhile."""
        self._asked, self.question = self._asked if self.question else None, None

    def verdict(self, sponsor: Person, join: lang.Join) -> Verdict | None:
        """None until the player has answered."""
        if (said := self._consent(self._referee.state.player(sponsor), join)) is not None:
            return said
        if (said := self.answer_about(join)) is not None:
            return said
        if not self._asked or self._asked[0] != _applicant(join):
            self._asked = _applicant(join), self._question_about(sponsor, join)
        self.question = self._asked[1]
        return None

    def answer_about(self, join: lang.Join) -> Verdict | None:
        return self._answers.get(_applicant(join))

    def vote(self, ballots: Ballots, proposal: Proposal) -> Verdict | None:
        """On another seat's `Join`s. None to wait."""
        if ballots.objections:  # It is refused already, so the player need not be troubled.
            return ABSTAIN
        for join in (part for part in proposal.parts if isinstance(part, lang.Join)):
            verdict = self.verdict(proposal.sender, join)
            if verdict == ABSTAIN:
                verdict = self._with_the_others(ballots)
            if verdict is not True:
                return verdict
        return True

    def decide(self, verdict: Verdict) -> None:
        if self._asked and self.question:
            self._answers[self._asked[0]], self.question = verdict, None

    def time_is_up(self) -> None:
        self.decide(ABSTAIN)
        self._late_in = self._referee.phase

    def _with_the_others(self, ballots: Ballots) -> Verdict | None:
        if self.has_majority or self.follows in _yeses(ballots):
            return True
        is_hopeless = len(ballots.said) == len(ballots.speakers) - 1
        return ABSTAIN if is_hopeless or self._late_in is ballots else None

    def _question_about(self, sponsor: Person, join: lang.Join) -> Question:
        state, mark = self._referee.state, fingerprint(join.credentials.identity)
        through = "" if sponsor == self._me else f" through {state.player(sponsor)}"
        title = f"{join.name} asks for a seat{through}, with the fingerprint {mark}"
        if twin := next((each for each in map(state.player, state.seating.seated) if each.fingerprint == mark), None):
            title += f". That is the fingerprint of {twin}, who has a seat already"
        return Question(Mode.ONE, {state.player(self._me): _ANSWERS}, title, consent=True)


def _applicant(join: lang.Join) -> bytes:
    return join.credentials.identity + join.credentials.key


def _yeses(ballots: Ballots) -> set[Person]:
    return ballots.said.keys() - ballots.objections.keys()
