"""The game API: all that a game's rules may use. `mentalcards` exports the same names."""

from mentalcards.language import Card
from mentalcards.table.game.dealer import Pile, Table
from mentalcards.table.game.moves import (
    Action,
    Cards,
    Choice,
    Field,
    Move,
    Number,
    Player,
    SecretList,
    SecretNames,
    Text,
)
from mentalcards.table.game.questions import Prompt
from mentalcards.table.game.rules import Game, Result
from mentalcards.table.game.view import Announcement, CardView, Display, PileView, View
from mentalcards.table.layout import STANDARD_52

__all__ = [
    "STANDARD_52",
    "Action",
    "Announcement",
    "Card",
    "CardView",
    "Cards",
    "Choice",
    "Display",
    "Field",
    "Game",
    "Move",
    "Number",
    "Pile",
    "PileView",
    "Player",
    "Prompt",
    "Result",
    "SecretList",
    "SecretNames",
    "Table",
    "Text",
    "View",
]
