"""Nine kinds of poker. PokerKit, which is slow to import, is loaded when the first hand is played."""

from mentalcards.games.poker.history import hand_history
from mentalcards.games.poker.variants import (
    Holdem,
    LimitHoldem,
    Omaha,
    OmahaHiLo,
    Poker,
    Razz,
    SingleDraw,
    Stud,
    StudHiLo,
    TripleDraw,
)

__all__ = [
    "Holdem",
    "LimitHoldem",
    "Omaha",
    "OmahaHiLo",
    "Poker",
    "Razz",
    "SingleDraw",
    "Stud",
    "StudHiLo",
    "TripleDraw",
    "hand_history",
]
