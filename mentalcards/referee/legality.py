"""Whether a command is legal, and what it would do. The answer depends on the public state alone.

A seat asks before it signs, and the referee asks of what was signed: one check serves both.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from mentalcards import language as lang
from mentalcards import limits
from mentalcards.crypto.signatures import fingerprint
from mentalcards.errors import Refusal
from mentalcards.language import Person
from mentalcards.referee.seating import roster
from mentalcards.referee.seating.members import Member, admit, check_person
from mentalcards.referee.seating.terms import Terms
from mentalcards.referee.seating.vouching import state_hash
from mentalcards.referee.state import HiddenRule, State
from mentalcards.rules import Move
from mentalcards.rules.engine.cards.effects import Effect, Shuffled, Unlocked
from mentalcards.rules.engine.cards.layout import CardCommand, Layout, persons
from mentalcards.rules.engine.cards.steps import check_step, stands_apart
from mentalcards.rules.engine.wording import first_difference
from mentalcards.rules.questions import Mode

_REQUESTS = (lang.Join, lang.ModifyGame, lang.ModifyPlayer, lang.ModifyRule, lang.EndGame, lang.EndDeal)
_DEAL_COMMANDS = CardCommand | lang.Play | lang.Toss | lang.Choose | lang.OpenDeck | lang.EndDeal
# A pause stops the clock, so nothing that takes time may share its step.
_ALONE = (lang.BeginGame, lang.ModifyGame, lang.EndGame, lang.EndDeal, lang.Resume, lang.Play, lang.Choose)


@dataclass(eq=False)
class Proposal:
    """A legal command, and the state that committing it would leave."""

    sender: Person
    command: lang.Command
    parts: Sequence[lang.Command]
    called_for: bool
    from_rules: bool
    """Whether the rules called for it, or may have, for all that an audit without the game's code can tell."""
    terms: Terms
    members: dict[Person, Member]
    rules: dict[lang.Rule, HiddenRule]
    layout: Layout
    effects: list[Effect] = field(default_factory=list)
    move: Move | None = None
    former_seats: dict[Person, Person] = field(default_factory=dict)
    """For each joiner whose identity has sat here before."""

    @property
    def is_request(self) -> bool:
        """Whether the others are free to say no."""
        return not self.called_for and any(isinstance(part, _REQUESTS) for part in self.parts)

    @property
    def may_be_vetoed(self) -> bool:
        return not self.called_for and not isinstance(self.parts[0], lang.Back)

    @property
    def advances_deal(self) -> bool:
        return any(isinstance(part, _DEAL_COMMANDS) for part in self.parts)

    @property
    def seats_someone(self) -> bool:
        return isinstance(self.parts[0], lang.Join | lang.Back)

    @property
    def is_idle(self) -> bool:
        """Whether play would be no further on after it."""
        return self.is_request and not self.advances_deal and not self.seats_someone


def rehearse(state: State, sender: Person, command: lang.Command) -> Proposal:
    """Raises `Refusal` for an illegal command, or what the cryptography raises for false credentials."""
    parts = lang.parts_of(command)
    if not 0 < len(parts) <= limits.COMMANDS_PER_SET:
        raise Refusal("too_many_commands", f"a CommandSet holds 1 to {limits.COMMANDS_PER_SET} commands")
    joins = any(isinstance(part, lang.Join | lang.Back) for part in parts)
    if (joins and len(set(map(type, parts))) > 1) or (
        len(parts) > 1 and any(isinstance(part, _ALONE) for part in parts)
    ):
        raise Refusal("bad_command_set", "these commands cannot share a CommandSet")
    proposal = Proposal(
        sender,
        command,
        parts,
        is_called_for(state, sender, command),
        is_from_rules(state, sender, command),
        state.terms,
        dict(state.seating.members),
        dict(state.commitments.rules),
        state.deal.layout.copy() if any(isinstance(part, CardCommand) for part in parts) else state.deal.layout,
    )
    if proposal.is_request and state.requests.get(sender, 0) >= limits.REQUESTS_BETWEEN_MOVES and state.game:
        raise Refusal("too_many_requests", "too many requests have been made since the last move")
    # A sleeper or an absentee cannot be asked. Without it, the losers could end the game in place of the deal.
    company = state.deal.company
    unasked = company.excused or (company.absent and state.deal.underway)
    if proposal.is_request and not proposal.from_rules and unasked:
        raise Refusal("after_the_deal", "a request needs every player, so it waits until this deal has ended")
    named = 0
    for part in parts:
        if (
            state.protocol.weighs_sets
            and not proposal.from_rules
            and (named := named + _weight(proposal, part)) > limits.CARDS_NAMED_PER_SET
        ):
            raise Refusal(
                "too_many_cards", f"a set's commands name at most {limits.CARDS_NAMED_PER_SET:,} cards in all"
            )
        if not proposal.called_for:
            _check_permission(state, proposal, part)
        _apply(state, proposal, part)
    _check_effects(proposal.effects)
    check_step(parts, proposal.effects)
    # A lock added to a hidden card would publish the joiner's key for it.
    if joins and state.deal.underway:
        raise Refusal("deal_underway", "seats change only between deals")
    return proposal


def read_scores(scores: lang.Properties, known: Sequence[Person]) -> dict[Person, int]:
    seats = {f"{seat:02X}": seat for seat in known}
    if len(dict(scores)) != len(scores) or not all(
        key in seats and re.fullmatch(r"-?[1-9][0-9]{0,17}", value) for key, value in scores
    ):
        raise Refusal("bad_scores", "scores are whole numbers other than 0, at most one for each seat")
    return {seats[key]: int(value) for key, value in scores}


def is_called_for(state: State, sender: Person, command: lang.Command) -> bool:
    called, parts = state.called_for(), lang.parts_of(command)
    if sender != state.giver:
        return False
    if state.game is None and isinstance(parts[0], lang.Resume):
        # Only the game knows what was at stake, and from version 2 whether the deal is void at all.
        return parts[0].without == (tuple(sorted(state.deal.company.absent)) or state.missing)
    return tuple(replace(part, id=lang.NO_ID) for part in parts) == called


def is_from_rules(state: State, sender: Person, command: lang.Command) -> bool:
    if is_called_for(state, sender, command):
        return True
    could_be = all(
        isinstance(part, _DEAL_COMMANDS) and not isinstance(part, lang.Play) for part in lang.parts_of(command)
    )
    dealing = state.series.begun and not state.called_for() and not state.is_short_handed
    return state.game is None and sender == state.giver and could_be and dealing


def _weight(proposal: Proposal, part: lang.Command) -> int:
    """How many cards a command names. Those of a shuffle count as its proofs cost: for much more."""
    match part:
        case lang.AddCards(names=names):
            return sum(52 * name.count if isinstance(name, lang.Decks) else 1 for name in names)
        case lang.Shuffle():
            return 7 * len(proposal.layout.resolve(part.cards)) + limits.CARDS_PER_SHUFFLE // 2
        case lang.RemoveCards() | lang.Unlock() | lang.Draw() | lang.Put():
            return len(proposal.layout.resolve(part.cards)) + len(proposal.layout.cards) // 32
    return 0


def _check_permission(state: State, proposal: Proposal, part: lang.Command) -> None:
    """For a command that the rules did not call for: may this player give it now?"""
    kind = type(part).__name__
    if state.terms.paused or state.missing is not None or state.is_over():
        raise Refusal("not_now", f"{kind} must wait: the table is paused, regrouping or ending")
    if state.carries(state.called_for()):
        raise Refusal("not_called_for", f"the rules do not call for this {kind} now: {_difference(state, proposal)}")
    if isinstance(part, lang.Join | lang.Back | lang.ModifyGame | lang.ModifyPlayer | lang.EndGame):
        return
    if not state.series.begun:
        raise Refusal("not_begun", f"{kind} must wait until the game has begun")
    if state.is_short_handed:
        raise Refusal("not_now", f"{kind} must wait until enough players are dealt in")
    if isinstance(part, lang.CreateGame | lang.BeginGame | lang.Resume | lang.Retry | lang.CommandSet):
        raise Refusal("not_called_for", f"the rules do not call for {kind} now")
    if state.game is None or (isinstance(part, lang.Play) and not state.game.manual):
        return
    if not state.game.manual or isinstance(part, lang.Play | lang.AddDeck | lang.OpenDeck) or stands_apart(part):
        why = f"the rules do not call for this {kind} from this player now"
        raise Refusal("not_called_for", why if state.game.manual else f"{why}: {_difference(state, proposal)}")
    if isinstance(part, lang.RemoveCards | lang.Shuffle | lang.Unlock | lang.Draw | lang.Put):
        owners = {proposal.layout.cards[card].spot.owner for card in proposal.layout.resolve(part.cards)}
        if owners - {None, proposal.sender}:
            raise Refusal("not_your_card", f"{kind} names a card in another player's hand")


def _difference(state: State, proposal: Proposal) -> str:
    called, proposer = state.called_for(), state.giver
    if called and proposal.sender != proposer:
        return f"they call for {state.player(proposer)} to give the next command"
    return first_difference(called, proposal.parts)


def _apply(state: State, proposal: Proposal, part: lang.Command) -> None:
    seats = [player.seat for player in state.deal.company.players]
    if isinstance(part, lang.AddDeck):
        _check_new_deck(proposal, part)
    if isinstance(part, lang.Release) and proposal.terms.open_books:
        raise Refusal("open_books", "at a table with open books, every player is needed at the end of the deal")
    restock = part.restock if isinstance(part, lang.Relock) else None
    if restock and not state.deal.custody.faces.keys() >= {*restock.plus, *restock.minus}:
        raise Refusal("bad_restock", "a restock adds and takes only cards that have been open in this deal")
    if isinstance(part, CardCommand):
        lockers = state.speakers if proposal.from_rules and state.protocol.lets_seats_go_out else None
        proposal.effects += proposal.layout.apply(part, seats, lockers)
    match part:
        case lang.Join():
            _join(state, proposal, part)
        case lang.Back(me):
            if sum(isinstance(other, lang.Back) and other.me == me for other in proposal.parts) > 1:
                raise Refusal("repeated_player", "a seat comes back once")
            roster.check_back(state, part)
        case lang.ModifyGame(game, changes):
            _modify_game(state, proposal, proposal.terms.modified(game, changes))
        case lang.ModifyPlayer(properties, address, name):
            check_person(name, address, properties)
            old = proposal.members[proposal.sender]
            _check_name_is_free(state, proposal, name, proposal.sender)
            player = replace(old.player, name=name)
            proposal.members[proposal.sender] = replace(old, player=player, address=address, properties=properties)
        case lang.ModifyRule():
            _modify_rule(state, proposal, part)
        case lang.Play(verb, arguments) if state.game:
            if state.question is None or state.question.mode is Mode.ALL:
                raise Refusal("not_your_turn", "the game is not waiting for a move")
            player, label = state.player(proposal.sender), state.turn_label(proposal.sender)
            move = state.question.read(player, verb, arguments, label)
            if (part.excused, part.keys) != (verb in state.question.excuses, state.question.excuses.get(verb, ())):
                raise Refusal("bad_excuse", "the rules do not excuse this move in that way")
            proposal.move = Move(verb, *move.args, player=player, by_clock=part.by_clock)
        case lang.Play(keys=keys) if len(keys) > limits.CARDS_KEYED_WHEN_EXCUSED or (keys and not part.excused):
            raise Refusal("bad_excuse", "only an excused player gives keys, and for five cards at most")
        case lang.Toss(sides) if not 0 < sides <= 2**32:
            raise Refusal("bad_sides", f"a die has 1 to {2**32:,} sides")
        case lang.Choose(by):
            persons(by, state.speakers)
        case lang.OpenDeck(deck) if (
            deck not in state.commitments.secret_decks or state.commitments.secret_decks[deck].owner not in seats
        ):
            raise Refusal("no_such_deck", "no seated player has added that secret deck")
        case lang.EndDeal(scores, winners):
            read_scores(scores, state.seating.seated)
            for named in (winners, part.out, part.eliminated):
                persons(named, state.seating.seated)
        case lang.Resume(without, scores):
            read_scores(scores, state.seating.seated + without)


def _join(state: State, proposal: Proposal, join: lang.Join) -> None:
    joiner = fingerprint(join.credentials.identity)
    if (former := roster.former_seat(state, joiner, join.name, proposal.former_seats.values())) is not None:
        proposal.former_seats[join.me] = former
    if len(_present(state, proposal)) >= state.terms.seats:
        raise Refusal("table_full", "the table is full")
    _check_name_is_free(state, proposal, join.name, join.me)
    if join.me != len(proposal.members) or join.me > 0xFF:
        raise Refusal("bad_seat", "a joiner takes the next unused seat number")
    if any(member.key.encoded == join.credentials.key for member in proposal.members.values()):
        raise Refusal("key_taken", "this signing key has already had a seat at this table")
    # Only the rules know what they remember.
    if join.upon is not None and state.game and join.upon != state_hash(state):
        raise Refusal("false_state", "the Join vouches for a state that is not the table's")
    proposal.members[join.me] = admit(state.version, state.table, join)


def _present(state: State, proposal: Proposal) -> set[Person]:
    return {*state.seating.seated, *(proposal.members.keys() - state.seating.members.keys())} - set(
        proposal.former_seats.values()
    )


def _check_name_is_free(state: State, proposal: Proposal, name: str, seat: Person) -> None:
    if any(proposal.members[each].player.name == name for each in _present(state, proposal) if each != seat):
        raise Refusal("name_taken", f"the name {name!r} is taken")


def _modify_game(state: State, proposal: Proposal, terms: Terms) -> None:
    if state.protocol.fingerprints_code and terms.properties.get("code") != state.terms.properties.get("code"):
        raise Refusal("fixed_term", "the fingerprint of the game's code never changes")
    if state.game:
        terms.check_against(state.game)
        old, new = (state.game.read_options(each.options) for each in (state.terms, terms))
        if fixed := [key for key in state.game.fixed_options if state.series.begun and old[key] != new[key]]:
            raise Refusal("fixed_term", f"the option {fixed[0]} cannot change once the game has begun")
        if old != new:
            had_seats = (
                state.seating.named_standings() if state.series.begun else map(state.player, state.seating.seated)
            )
            state.game.check_change(
                old, new, [player for player in had_seats if player.seat not in state.seating.voters]
            )
    if terms.seats < len(state.seating.seated):
        raise Refusal("bad_terms", "more players than that are already seated")
    if state.deal.underway and (terms.options != state.terms.options or 0 < terms.deals <= state.series.deals_finished):
        raise Refusal("after_the_deal", "that change must wait until this deal has ended")
    proposal.terms = terms


def _modify_rule(state: State, proposal: Proposal, command: lang.ModifyRule) -> None:
    own = [rule for rule in proposal.rules if rule.person == proposal.sender]
    if command.new.rule != (proposal.sender, len(own) + 1) or len(own) >= limits.HIDDEN_RULES_PER_PLAYER:
        raise Refusal("bad_rule", f"a player numbers its rules from 1 to {limits.HIDDEN_RULES_PER_PLAYER}, in order")
    if len(command.name) > limits.NAME_CHARACTERS or len(command.new.hash) != 32:
        raise Refusal("bad_rule", "a rule has a short name and a hash of 32 bytes")
    if command.old != (proposal.sender, 0):
        if command.old not in own or not proposal.rules[command.old].in_force:
            raise Refusal("bad_rule", "the rule to be replaced is not one of this player's rules in force")
        proposal.rules[command.old] = proposal.rules[command.old]._replace(in_force=False)
    proposal.rules[command.new.rule] = HiddenRule(command.name, state.context(proposal.sender), command.new.hash)


def _check_new_deck(proposal: Proposal, command: lang.AddDeck) -> None:
    if proposal.terms.open_books:
        raise Refusal("open_books", "a table with open books has no secret decks")
    if any(card.secret_deck == command.deck for card in proposal.layout.cards.values()):
        raise Refusal("deck_in_play", "hidden cards of that secret deck are still in play")


def _check_effects(effects: Sequence[Effect]) -> None:
    if sum(len(effect.cards) for effect in effects if isinstance(effect, Unlocked)) > limits.KEYS_PER_STEP:
        raise Refusal("too_many_keys", f"one step unlocks at most {limits.KEYS_PER_STEP:,} cards, counted per viewer")
    # A step's shuffles all come before its keys, so a card that it opens has no name in time for them.
    opened = {card for effect in effects if isinstance(effect, Unlocked) and effect.to is None for card in effect.cards}
    if any(isinstance(effect, Shuffled) and opened.intersection(effect.stages[0]) for effect in effects):
        raise Refusal("bad_command_set", "a CommandSet cannot shuffle a card that it opens")
