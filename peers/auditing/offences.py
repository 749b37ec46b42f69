"""What a cheat did, for a reader who knows no cryptography. The referee's codes choose the words."""

from typing import Final, NamedTuple

import mentalcards as mc
from peers.auditing.messages import purpose_of


class Offence(NamedTuple):
    deed: str
    """Follows the player's name."""
    rule: str
    """What an honest program does instead, and so why this is no accident of play."""


_SHUFFLE: Final = (
    "Each player shuffles in turn, and proves that the same cards came out as went in. An honest shuffle always "
    "passes. One that adds, drops, copies or marks a card cannot."
)
_KEYS: Final = (
    "A face-down card has a lock from every player, and turns over only with everyone's key. Each key comes with a "
    "proof that it fits, since a wrong key could make a card show another face."
)
_SEALED: Final = (
    "A secret choice is first handed in sealed, as if in an envelope, and opened when everyone's is in. "
    "What comes out must be what went in."
)
_SECRET_DECK: Final = (
    "A player who brings a secret deck seals every card's name in it before play, so that none can be changed, "
    "left blank or copied from a rival afterwards."
)
_AGREEING: Final = (
    "Every player's program checks each move by the same rules, and must agree to a legal one. "
    "Otherwise a player could block whatever went against them."
)
_ONE_HISTORY: Final = (
    "When players go on without someone, each states what has happened so far, and leaves the old table for good. "
    "Otherwise a player could take back a move, or keep two endings and pick the better."
)
_COUNTING: Final = (
    "Some games ask a question about face-down cards without turning them over. Every player helps to work out the "
    "answer, and proves that their part left it as it was."
)
_RULES: Final = "A player's own program refuses a move that the rules forbid, so this one was made to send it."
_IN_ORDER: Final = "At each point the rules say exactly what every player's program must send. It has no choice."

_OFFENCES: Final = {
    "two_lines_for_one_place": Offence(
        "told two stories: signed two different messages for the same moment of the game",
        "A player gets one say at each point. With two, they could show each rival a different game, "
        "or take back what turned out badly.",
    ),
    "false_shuffle": Offence("handed on a shuffle that fails its proof", _SHUFFLE),
    "false_books": Offence(
        "gave a false account of their shuffle when the books were opened",
        "At this table everyone shows afterwards how they shuffled, and it must match the cards that they handed on.",
    ),
    "false_key": Offence("handed over a false key to a card", _KEYS),
    "wrong_keys": Offence("handed over other keys than the ones that were due", _KEYS),
    "false_lock": Offence(
        "offered a lock for the cards without showing that they hold its key",
        "Every player puts a lock of their own on the cards. A made-up lock could cancel the others, "
        "and let its maker see every card.",
    ),
    "false_certificate": Offence(
        "asked for a seat with credentials that were not made for this table",
        "Each player's lasting identity vouches for the keys that they use at one table, and at that table only.",
    ),
    "false_digest": Offence(
        "vouched for a version of the game that is not what happened",
        "Players regularly sign a short summary, computed from the whole game so far. "
        "Everyone who saw the same game gets the same summary.",
    ),
    "false_claim": Offence(
        "made a move that their own hidden cards forbade",
        "Nobody could see those cards then, so the move was taken on trust. "
        "They have since been turned over, with proof that they are the same cards.",
    ),
    "broken_commitment": Offence("changed a secret choice after sealing it", _SEALED),
    "illegal_choice": Offence("made a secret choice that the rules did not offer", _RULES),
    "false_hidden_rule": Offence("did not show the hidden rule that they had sealed", _SEALED),
    "false_veto": Offence("blocked a move by citing a hidden rule that they could not use", _AGREEING),
    "false_objection": Offence("objected to a legal move", _AGREEING),
    "bad_vote": Offence("answered a move with something that is neither yes nor no to it", _AGREEING),
    "bad_retry": Offence(
        "jumped the queue when two players had spoken at once",
        "A fixed order decides who goes first, and only that player may repeat their move, unchanged.",
    ),
    "false_deck_list": Offence("showed a deck list that is not the deck that they played", _SECRET_DECK),
    "false_deck_proof": Offence("brought a secret deck without showing that they had made it themselves", _SECRET_DECK),
    "deck_tags_out_of_order": Offence("brought a secret deck whose cards could be read in two ways", _SECRET_DECK),
    "wrong_deck_size": Offence("brought a secret deck of another size than they had announced", _SECRET_DECK),
    "nameless_card": Offence("brought a secret deck with a blank card in it", _SECRET_DECK),
    "left_out_own_line": Offence("tried to take back something that they had already signed", _ONE_HISTORY),
    "broke_pledge": Offence("went on playing at a table that they had signed to leave", _ONE_HISTORY),
    "two_successors": Offence("agreed to play on in one way, and then tried to play on in another", _ONE_HISTORY),
    "false_rows": Offence("tampered with the answer to a question about hidden cards", _COUNTING),
    "cancelled_row": Offence(
        "joined every other player in faking the answer to a question about hidden cards", _COUNTING
    ),
    "bad_regroup": Offence("gave an impossible account of who plays on", _ONE_HISTORY),
    "foreign_id": Offence("sent a message in another player's name", "Each player speaks only for their own seat."),
    "illegal_command": Offence("tried something that the rules do not allow", _RULES),
    "illegal_command.not_your_turn": Offence("moved out of turn", _RULES),
    "illegal_command.unknown_action": Offence("made a move that was not on offer", _RULES),
    "illegal_command.not_your_card": Offence("tried to see or move cards that were not theirs", _RULES),
    "illegal_command.not_called_for": Offence("tried to handle the cards in a way that the game did not ask", _RULES),
    "illegal_command.false_state": Offence("gave a latecomer a false account of the game so far", _RULES),
    "illegal_command.fixed_term": Offence("tried to change terms that are fixed for the whole game", _RULES),
    "illegal_command.deal_underway": Offence("tried in mid-deal what is allowed only between deals", _RULES),
    "illegal_command.shuffle_leaves_out_player": Offence(
        "called for a shuffle that left a player out",
        "Everyone must shuffle, so that no group of players can know the order.",
    ),
}
_GARBLED: Final = (
    "Every message has a fixed form, so that it can be checked. This one was signed as it stands, so it did not "
    "break on the way: the sender's program wrote it so."
)


def offence_of(audit: mc.Audit) -> Offence:
    """A code is a path from the general to the particular, such as `illegal_command.not_your_turn`."""
    code = audit.code or ""
    general, _, particular = code.partition(".")
    purpose = purpose_of(audit.message or "")
    if "malformed" in (general, particular):
        return Offence(f"sent {purpose} with a part missing or unreadable, so that it cannot be checked", _GARBLED)
    if general == "wrong_message":
        return Offence(f"sent {purpose} that is not what the game required at that point", _IN_ORDER)
    known = (code, particular, general) if general == "illegal_command" else (code, general)
    unknown = Offence(f"signed {purpose} that is provably false", _IN_ORDER)
    return next((_OFFENCES[each] for each in known if each in _OFFENCES), unknown)
