"""The first line of a table, from which its state begins."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from mentalcards import language as lang
from mentalcards.errors import GameError, Refusal
from mentalcards.language.versions import PROTOCOLS, Protocol
from mentalcards.referee import events
from mentalcards.referee.lines.evidence import FALSE
from mentalcards.referee.lines.line import NO_HISTORY, Line
from mentalcards.referee.lines.places import Reception
from mentalcards.referee.phases.base import only
from mentalcards.referee.seating.members import admit, certified_player, table_id
from mentalcards.referee.seating.seats import Seating
from mentalcards.referee.seating.terms import Terms
from mentalcards.referee.state import State
from mentalcards.rules import Game
from mentalcards.rules.engine.fingerprint import code_fingerprint

GameFinder: TypeAlias = Callable[[str, int], Game | None]
"""Takes a game's name and the version of its rules. If it lacks that version, it may give another."""


class Founding(NamedTuple):
    line: Line
    state: State
    game_error: GameError | None
    """Why the game's code is missing."""


def found(line: Line, find_game: GameFinder) -> Founding | Reception | events.Outcome:
    """The table that `line` creates; or why it is no first line; or the blame for an illegal one."""
    try:
        create = only(line.messages(), lang.CreateGame)
        table = table_id(line.version, create.credentials.key, create.game, create.properties)
        creator, key = certified_player(line.version, table, create)
    except FALSE:
        return Reception.UNPLACED if line.at.step else Reception.FORGED
    in_place = (line.table, line.at, line.seat, line.after) == (table, (0, 1, 0), 0, NO_HISTORY)
    if not in_place or not line.is_signed_by(key):
        return Reception.FORGED
    try:
        terms, member = Terms.read(create.game, create.properties), admit(line.version, table, create)
    except FALSE as error:
        reason, code = f"illegal CreateGame: {error}", f"illegal_command.{error.code}"
        return events.Outcome("cheating", NO_HISTORY.hex(), reason, creator, 1, line.text, code)
    protocol, game, game_error = PROTOCOLS[line.version], None, None
    try:
        game = _game_for(terms, find_game, protocol)
    except (GameError, Refusal) as error:
        game_error = GameError(str(error))
    seating = Seating(members={0: member}, standings={0: 0}, seated=(0,), voters=(0,))
    state = State(protocol=protocol, table=table, origin=table, terms=terms, game=game, seating=seating)
    return Founding(line, state, game_error)


def _game_for(terms: Terms, find_game: GameFinder, protocol: Protocol) -> Game:
    game = find_game(terms.game, terms.rules_version)
    if game is None:
        raise GameError(f"the game {terms.game!r} is not installed here (give --game module:name)")
    if game.version != terms.rules_version:
        raise GameError(
            f"the table plays version {terms.rules_version} of {game.name}, and this is version {game.version}"
        )
    theirs, ours = terms.properties.get("code"), code_fingerprint(game)
    if protocol.fingerprints_code and theirs and ours and theirs != ours:
        raise GameError(
            f"the table plays another copy of {game.name}, version {game.version}: its code has the fingerprint "
            f"{theirs[:16]}, and the code here {ours}. Nobody is at fault; get the copy that the table was made with"
        )
    terms.check_against(game)
    return game
