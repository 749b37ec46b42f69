"""The Game of the Amazons."""

from mentalcards.games.amazons.game import Amazons

__all__ = ["Amazons"]
