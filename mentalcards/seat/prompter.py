"""What a seat asks its player, and what becomes of the answer. A mistake is turned down here, before it is signed."""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from typing import NamedTuple

from mentalcards import language as lang
from mentalcards import limits
from mentalcards.crypto.commitments import commitment
from mentalcards.errors import Refusal
from mentalcards.language import Card, Person
from mentalcards.referee.phases.arranging import Arranging
from mentalcards.referee.phases.ballots import Ballots
from mentalcards.referee.phases.hidden import Committing
from mentalcards.referee.referee import Referee
from mentalcards.referee.state import State
from mentalcards.rules import Move, Player, Prompt
from mentalcards.rules.engine.cards.arranging import SecretQuestion
from mentalcards.rules.questions import PASS, Mode, Question, secret_lists
from mentalcards.seat.vault import Salted, Vault
from mentalcards.seat.voter import Voter, Wish


class _Choice(NamedTuple):
    """An answer to a question that all answer at once. While it is `held`, no line is made of it."""

    question: Question
    words: list[str]
    held: bool


class Prompter:
    def __init__(self, referee: Referee, voter: Voter, vault: Vault, me: Person, known: Mapping[Card, str]) -> None:
        self._referee, self._voter, self._vault = referee, voter, vault
        self._me, self._known = me, known
        self._latest: tuple[Question, Prompt | None] | None = None
        self._prompts = self._told = self._deals_ended = 0
        self._answer: tuple[Question, Wish] | None = None
        self._choice: _Choice | None = None

    def prompt(self) -> Prompt | None:
        question = self._question()
        if question is None:
            return None
        if not self._latest or self._latest[0] is not question:
            self._latest = question, question.prompt(self._prompts + 1, self._player, self._known)
            self._prompts += bool(self._latest[1])
        return self._latest[1]

    def new_prompt(self) -> Prompt | None:
        """The open prompt, the first time that it is asked for."""
        prompt = self.prompt()
        if not prompt or prompt.id == self._told:
            return None
        self._told = prompt.id
        return prompt

    def play(self, move: Move, prompt_id: int | None, by_clock: bool = False) -> Wish:
        prompt, question = self.prompt(), self._question()
        if prompt_id is not None and (not prompt or prompt.id != prompt_id):
            raise Refusal("stale_prompt", "that prompt is no longer open")
        if question and question.consent and (prompt_id or move.verb in ("agree", "disagree", "abstain")):
            self._voter.decide(question.rehearse(self._player, move, {}).verb)
            return Wish(lambda: None, done=True)
        if question is None or question.consent or question.mode is Mode.ANY:
            # Where anyone may act at any time, a move waits its turn, and is checked when that comes.
            question = self._state.question
            if (question.mode if question else self._last_mode) is not Mode.ANY:
                raise Refusal("not_your_turn", "it is not your turn")
            return self._wish(partial(self._free_move, move, self._deals_ended))
        words = self._words(question, move)
        if question.mode is Mode.ALL:
            self._choice = _Choice(question, words, held=question.hides_timing)
            return Wish(lambda: None, done=True)
        self._answer = question, self._wish(lambda: self._move_in_turn(question, move, by_clock))
        return self._answer[1]

    def play_default(self) -> None:
        """Time is up: answer for a player who has not decided, and hold no answer back."""
        question = self._question()
        if question and question.consent:
            self._voter.decide("abstain")
        elif question and self._player in question.awaited:
            move = question.fallback(self._player, self._known, Random(self._vault.entropy(32)))
            if move:
                self.play(move, None, by_clock=self._state.protocol.keeps_time)
        self._voter.admissions.time_is_up()
        if self._choice:
            self._choice = self._choice._replace(held=False)

    def send_secret_choice(self) -> None:
        """For a bot, whose speed tells nothing: do not hold its secret choice until the window ends."""
        if self._choice and isinstance(self._choice.question, SecretQuestion):
            self._choice = self._choice._replace(held=False)

    def end_deal(self) -> None:
        self._deals_ended += 1

    def take_choice(self, phase: Committing | Arranging) -> list[str] | None:
        choice, question = self._choice, phase.question
        if choice and choice.question is question:
            return None if choice.held else choice.words
        # Where all can see that we have no reaction, there is nothing to hide by waiting.
        is_public = question and question.is_reaction and not question.hides_timing
        return [PASS] if is_public and self._question() is question and not self.prompt() else None

    def add_rule(self, name: str, text: str, forbids: Callable[[Player, lang.Command], bool], replaces: int) -> Wish:
        """Commit to a hidden rule. It is cited against each command that it `forbids`, and must then be revealed."""

        def build() -> lang.Command:
            if len(text) > limits.TEXT_CHARACTERS:
                raise Refusal("too_long", f"a rule has at most {limits.TEXT_CHARACTERS} characters")
            lang.spell(lang.Say(text))
            rule = lang.Rule(self._me, 1 + sum(rule.person == self._me for rule in self._state.commitments.rules))
            salt = self._vault.new_salt(Salted("rule", rule.number), [text])
            self._voter.vetoes[rule.number] = forbids
            promise = lang.RuleHash(rule, commitment(self._state.context(self._me), salt, [text]))
            return lang.ModifyRule(lang.Rule(self._me, replaces), promise, name)

        return self._wish(build)

    @property
    def _state(self) -> State:
        return self._referee.state

    @property
    def _player(self) -> Player:
        return self._state.player(self._me)

    @property
    def _last_mode(self) -> Mode | None:
        return self._latest[0].mode if self._latest else None

    def _question(self) -> Question | None:
        phase, question = self._referee.phase, self._state.question
        if self._referee.frozen or self._state.terms.paused:
            return None
        if isinstance(phase, Committing | Arranging):
            answered = self._choice and self._choice.question is phase.question
            question = phase.question if phase.owed_by(self._me) and not answered else None
        elif not isinstance(phase, Ballots) or not question or not self._awaits_move(question, phase):
            question = None
        consent = self._voter.question(phase) if isinstance(phase, Ballots) else None
        return consent or (question if question and self._player in question.offers else None)

    def _awaits_move(self, question: Question, ballots: Ballots) -> bool:
        if question.mode is not Mode.ONE:
            return question.mode is Mode.ANY
        signed = ballots.retrying if ballots.retrying and ballots.retrying.sender == self._me else None
        signed = signed or ballots.proposals.get(self._me)
        waiting = self._answer and self._answer[0] is question and not self._answer[1].done
        return not (waiting or (signed and signed.move))

    def _wish(self, build: Callable[[], lang.Command | None]) -> Wish:
        self._voter.wishes.append(Wish(build))
        return self._voter.wishes[-1]

    def _move_in_turn(self, question: Question, move: Move, by_clock: bool = False) -> lang.Play:
        if self._state.question is not question:
            raise Refusal("stale_prompt", "the table has moved on since that prompt")
        verb, *arguments = self._words(question, move)
        return lang.Play(verb, tuple(arguments), verb in question.excuses, question.excuses.get(verb, ()), by_clock)

    def _free_move(self, move: Move, deals_ended: int) -> lang.Play | None:
        if deals_ended != self._deals_ended:
            raise Refusal("stale_prompt", "that move was made in a deal that has ended")
        question = self._state.question
        if self._state.called_for() and not (question and question.mode is Mode.ALL):
            return None
        if question is None or question.mode is not Mode.ANY:
            raise Refusal("not_your_turn", "the game no longer waits for that move")
        return self._move_in_turn(question, move)

    def _words(self, question: Question, move: Move) -> list[str]:
        phase = self._referee.phase
        label = phase.labels.get(self._me, "") if isinstance(phase, Committing) else self._state.turn_label(self._me)
        read = question.rehearse(self._player, move, self._known, label)
        words = [move.verb, *question.write(self._player, move)]
        lists = secret_lists(move, read)
        # Whatever we may have to show later must be fit to print.
        lang.spell(lang.Disclose(b"\0", (*words, *(name for names in lists.values() for name in names))))
        for label, names in lists.items():
            self._vault.keep_list(label, names)
        return words
