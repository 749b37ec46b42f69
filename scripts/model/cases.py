"""The searches: those in which every promise must hold, and those in which a missing rule must break one."""

from dataclasses import dataclass, replace
from typing import ClassVar

# The first and last phases of each part of the game.
PARTS = {
    "game": ("FOLD", "CLOSE_2"),
    "hand": ("FOLD", "CLOSE_1"),
    "seats": ("END_1", "CLOSE_2"),
    "back": ("BACK", "CLOSE_2"),
    "ending": ("END_2", "CLOSE_2"),
}


@dataclass(frozen=True, kw_only=True)
class Search:
    source: ClassVar[str]
    """The model. It explains the parameters."""
    promises: str = "SAFETY"
    without: str = "NOTHING"

    @property
    def expected(self) -> str | None:
        """The promise that the search must find broken."""
        return None if self.without == "NOTHING" else self.promises

    def definitions(self) -> list[str]:
        values = self._parameters() | {"PROMISES": self.promises, "WITHOUT": self.without}
        return [f"-D{name}={value}" for name, value in values.items()]

    def _parameters(self) -> dict[str, object]:
        raise NotImplementedError


@dataclass(frozen=True)
class Case(Search):
    source = "agreement.pml"
    part: str
    seats: int
    attempts: int
    cheat: int = 0
    together: bool = True
    carried: bool = False

    def _parameters(self) -> dict[str, object]:
        first, last = PARTS[self.part]
        sizes = {"SEATS": self.seats, "ATTEMPTS": self.attempts, "CHEAT": self.cheat}
        return {"FIRST": first, "LAST": last, "TOGETHER": int(self.together), "CARRIED": int(self.carried), **sizes}


@dataclass(frozen=True)
class RollCall(Search):
    source = "rollcall.pml"
    first: int
    seats: int = 3
    late: bool = False
    strays: int = 0

    def _parameters(self) -> dict[str, object]:
        return {"FIRST": self.first, "SEATS": self.seats, "LATE": int(self.late), "STRAYS": self.strays}


_CALL = RollCall(1, promises="BOTH")
_LATE = RollCall(2, late=True, promises="BOTH")
_STRAY = replace(_CALL, strays=1)

WHOLE: dict[str, Search] = {
    "small": Case("ending", 3, 2, cheat=2, together=False, promises="EVERYTHING"),
    "small-game": Case("game", 3, 1, cheat=1, promises="EVERYTHING"),
    "game-3-lines": Case("game", 3, 1, cheat=2, together=False, promises="EVERYTHING"),
    "game-3": Case("game", 3, 2, cheat=1),
    "hand-3-lines": Case("hand", 3, 2, cheat=1, together=False),
    "seats-3-lines": Case("seats", 3, 2, cheat=1, together=False),
    "ending-3-lines": Case("ending", 3, 3, cheat=1, together=False),
    "hand-4": Case("hand", 4, 2, cheat=1),
    "seats-4": Case("seats", 4, 2, cheat=1),
    "game-5": Case("game", 5, 1, cheat=1),
    "hand-5": Case("hand", 5, 2),
    "seats-5": Case("seats", 5, 2),
    "seats-5-calm": Case("seats", 5, 1, promises="EVERYTHING"),
    "back-5": Case("back", 5, 2, cheat=1),
    "back-5-lines": Case("back", 5, 1, cheat=1, together=False, promises="EVERYTHING"),
    "ending-5": Case("ending", 5, 3, cheat=1),
    "ending-5-calm": Case("ending", 5, 2, cheat=1, promises="EVERYTHING"),
    "carried-3-calm": Case("hand", 3, 1, cheat=2, together=False, promises="EVERYTHING", carried=True),
    "carried-3-lines": Case("hand", 3, 2, cheat=1, together=False, carried=True),
    "carried-4": Case("hand", 4, 2, cheat=1, carried=True),
    "carried-5": Case("hand", 5, 2, carried=True),
    "roll-call": _CALL,
    "roll-call-long": replace(_CALL, first=0),
    "roll-call-4": replace(_CALL, seats=4),
    "roll-call-stray": _STRAY,
    "roll-call-late": _LATE,
    "roll-call-late-stray": replace(_LATE, strays=1),
}

_WEAKENED: list[Search] = [
    Case("ending", 4, 2, promises="ONE_RESULT", without="STRICT_MAJORITY"),
    Case("back", 5, 2, promises="ONE_RESULT", without="JOINT_MAJORITY"),
    Case("seats", 3, 1, promises="ONE_RESULT", without="OLD_VOTERS_CONFIRM"),
    Case("hand", 5, 2, promises="ONE_RESULT", without="EXCUSED_VOTE"),
    Case("hand", 3, 1, promises="ONE_RESULT", without="EXCUSED_CLOSE"),
    Case("ending", 3, 1, promises="ONE_RESULT", without="REGROUP_IS_LAST"),
    Case("ending", 3, 1, promises="FINAL_STAYS", without="CITES_OWN_LINES"),
    Case("ending", 3, 2, promises="ONE_RESULT", without="SUCCESSOR_CONFIRMS"),
    Case("ending", 5, 3, promises="ONE_RESULT", without="INHERITED_QUORUMS"),
    Case("ending", 3, 2, promises="ONE_RESULT", without="NO_HIGHER_ATTEMPT"),
    Case("ending", 3, 2, promises="ONE_RESULT", without="END_OF_CHAIN"),
    Case("ending", 3, 1, promises="NONE_BLAMED", without="JOURNAL"),
    Case("hand", 3, 1, together=False, promises="KEYS_KEPT", without="KEYS_WAIT"),
    Case("seats", 3, 1, cheat=1, promises="ONE_RESULT", without="LEFT_OUT_CONVICTS"),
    Case("ending", 3, 2, cheat=1, promises="ONE_RESULT", without="DESERTION_CONVICTS"),
    Case("ending", 3, 3, cheat=1, promises="ONE_RESULT", without="ANY_LOWER_TABLE"),
    Case("ending", 3, 1, together=False, promises="GOES_ON", without="FURTHER_ATTEMPTS"),
    Case("seats", 3, 1, together=False, promises="GOES_ON", without="LONE_VOTER_REGROUPS"),
    Case("hand", 3, 1, promises="GOES_ON", without="SOMEONE_SPEAKS"),
    Case("hand", 3, 1, promises="ONE_RESULT", without="CARRIED_CLOSE", carried=True),
    replace(_CALL, promises="NONE_MISSED", without="ASKS_FIRST"),
    replace(_CALL, promises="NEVER_HELD", without="ONLY_IF_PLAYED"),
    replace(_STRAY, promises="NEVER_HELD", without="ONLY_IF_DUE"),
    replace(_LATE, promises="NONE_MISSED", without="MISSING_TRAVELS"),
    replace(_CALL, promises="NONE_MISSED", without="MISSING_KEEPS"),
    replace(_CALL, promises="NEVER_HELD", without="OUTLASTS_LATE_LINE"),
    replace(_LATE, promises="NEVER_HELD", without="OLDEST_SET_ASIDE"),
    replace(_CALL, promises="NONE_MISSED", without="ENDED_STILL_DUE"),
    replace(_STRAY, promises="NEVER_HELD", without="NEEDS_CERTIFICATE"),
    replace(_LATE, promises="NONE_MISSED", without="CERTIFICATE_FIRST"),
    replace(_CALL, promises="NONE_MISSED", without="NUMBER_RISES"),
    replace(_STRAY, promises="NEVER_HELD", without="NO_OUTBIDDING"),
    replace(_STRAY, promises="NONE_MISSED", without="STILLBORN_IS_DUE"),
    replace(_CALL, promises="NEVER_HELD", without="IN_TURN"),
]

CASES = WHOLE | {"no-" + case.without.lower().replace("_", "-"): case for case in _WEAKENED}
