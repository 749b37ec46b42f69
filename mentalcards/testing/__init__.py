"""Tables for testing games: `PlainDealer` is quick and can be stacked, `MemoryTable` is the real thing in memory."""

from mentalcards.testing.memory import MemoryTable
from mentalcards.testing.plain import PlainDealer

__all__ = ["MemoryTable", "PlainDealer"]
