"""Four-player Barsoomite Go, a game by Andrew Plotkin."""

from mentalcards.games.barsoom.board import COLOURS
from mentalcards.games.barsoom.calls import make_call
from mentalcards.games.barsoom.game import Barsoom

__all__ = ["COLOURS", "Barsoom", "make_call"]
