"""Values that are fixed first and shown later: shares of a toss, simultaneous choices and hidden rules."""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from mentalcards import language as lang
from mentalcards import limits
from mentalcards.crypto.commitments import SALT_BYTES, commitment
from mentalcards.errors import Refusal, Violation
from mentalcards.language import Person
from mentalcards.referee.lines.line import Line
from mentalcards.referee.phases.base import Phase, only
from mentalcards.referee.state import State
from mentalcards.rules import Action, Move, Text
from mentalcards.rules.questions import Mode, Question

_ANY_TEXT: Final = (Action("choose", Text("your choice")),)


def free_choice(state: State, by: Iterable[Person]) -> Question:
    """The question behind a `Choose` at a manual table."""
    return Question(Mode.ALL, {state.player(seat): _ANY_TEXT for seat in by}, "Choose in secret")


class Committing(Phase[bytes]):
    word = "commitment"

    def __init__(self, state: State, by: Iterable[Person], choosing: bool, question: Question | None) -> None:
        """A toss is a choice of nothing: only its salts count. `question` is None if the game's code is missing."""
        super().__init__(state, by)
        self.activity = "choosing in secret" if choosing else "tossing"
        if question and question.is_reaction:
            self.activity = "a chance to react"
        self.choosing, self.question = choosing, question
        self.contexts = {seat: state.context(seat) for seat in self.speakers}
        self.labels = {seat: state.turn_label(seat) for seat in self.speakers}
        """As they were when the phase first opened: a regrouping may come between it and the disclosure."""

    def judge(self, line: Line, messages: Sequence[lang.Message]) -> bytes:
        return only(messages, lang.Commit).hash


class Disclosure(NamedTuple):
    salt: bytes
    move: Move | None = None


class Disclosing(Phase[Disclosure]):
    activity, word = "showing what was committed", "disclosure"

    def __init__(self, state: State, committed: Committing) -> None:
        super().__init__(state, committed.contexts)
        self.committed = committed

    def judge(self, line: Line, messages: Sequence[lang.Message]) -> Disclosure:
        shown, seat, question = only(messages, lang.Disclose), line.seat, self.committed.question
        promised = self.committed.said[seat]
        if (
            len(shown.salt) != SALT_BYTES
            or commitment(self.committed.contexts[seat], shown.salt, shown.values) != promised
        ):
            raise Violation("broken_commitment", "what was disclosed misses the hash that was committed")
        if bool(shown.values) != self.committed.choosing:
            raise Violation("wrong_message", "a choice discloses a move, and a toss only its salt")
        if not question:
            return Disclosure(shown.salt)
        verb, *arguments = shown.values
        try:
            move = question.read(self.state.player(seat), verb, arguments, self.committed.labels[seat])
        except Refusal as error:
            raise Violation(f"illegal_choice.{error.code}", f"illegal secret choice: {error}") from None
        return Disclosure(shown.salt, move)


class RevealingRules(Phase[dict[lang.Rule, str]]):
    """A hidden rule that was cited against a command is shown before the deal's result is final."""

    activity, word, needs_everyone = "revealing hidden rules", "hidden rules", False

    def __init__(self, state: State) -> None:
        self.owed = {
            seat: sorted(rule for rule in state.commitments.rules_owed if rule.person == seat)
            for seat in state.seating.voters
        }
        super().__init__(state, [seat for seat in state.seating.voters if self.owed[seat]])

    def judge(self, line: Line, messages: Sequence[lang.Message]) -> dict[lang.Rule, str]:
        reveal = only(messages, lang.Reveal)
        if reveal.keys or reveal.proof or [each.rule for each in reveal.rules] != self.owed[line.seat]:
            raise Violation("false_hidden_rule", "the rules revealed are not those that this player cited")
        for rule, salt, text in reveal.rules:
            hidden = self.state.commitments.rules[rule]
            if len(salt) != SALT_BYTES or commitment(hidden.context, salt, [text]) != hidden.hash:
                raise Violation("false_hidden_rule", "a revealed rule misses the hash that was committed")
            if len(text) > limits.TEXT_CHARACTERS:
                raise Violation("false_hidden_rule", "a revealed rule is too long")
        return {rule: text for rule, _, text in reveal.rules}
