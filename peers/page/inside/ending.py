"""All that a finished table leaves in the page: its transcript, and what shows its Game over again. No hidden card."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from typing import Final

import mentalcards as mc
from mentalcards.embedded import Seal
from mentalcards.games import find_game
from peers.ledger.tonight import tonight
from peers.prompts.history import deal_result, past_deal
from peers.prompts.states import Message, finished_view, player_id, table_view

_PLACE: Final = "ending"
_VERSION: Final = 2
"""Version 1 does not state its number, and has only the first three fields."""


@dataclass(frozen=True)
class Ending:
    text: str
    file_name: str
    transcript: str
    branches: list[str] = field(default_factory=list)
    """The other branches of the history, if a majority took back play."""
    status: str = ""
    shown: list[Message] = field(default_factory=list)
    """The messages that put the last table on the screen."""
    name: str = ""
    time: float = 0
    choices: Message = field(default_factory=dict)
    """What `afterwards` gave."""
    keepsake: str | None = None

    def sealed(self, key: bytes, table: str) -> bytes:
        return Seal(key, table).close(_PLACE, json.dumps({"version": _VERSION, **asdict(self)}))

    @classmethod
    def opened(cls, key: bytes, table: str, record: bytes) -> "Ending":
        kept = json.loads(Seal(key, table).open(_PLACE, record))
        if (version := kept.pop("version", 1)) > _VERSION:
            raise mc.StorageError("this table was saved by a newer page; open it with that")
        return cls(kept["text"], kept["fileName"], kept["transcript"]) if version == 1 else cls(**kept)

    @property
    def files(self) -> list[str]:
        return [self.transcript, *self.branches]

    def messages(self, table: str, stays: bool) -> Iterator[Message]:
        whole = self if self.status else self._audited()
        yield from whole.shown
        yield {"kind": "mentalcards.transcript", "text": self.transcript}
        result = {"status": whole.status, "text": self.text, "fileName": self.file_name}
        yield {"kind": "mentalcards.result", **result, "savedAs": table, "stays": stays}

    def _audited(self) -> "Ending":
        def observe(event: mc.Event, line: int, view: Callable[[], mc.View]) -> None:
            highlights.hear(event)

        highlights = Highlights()
        audit = mc.audit_transcript(self.transcript.encode(), observer=observe)
        outcome = mc.Outcome("complete" if audit.complete else "left", "", unsigned=audit.unsigned)
        outcome = replace(outcome, status="cheating") if audit.verdict == "cheating" else outcome
        if not (audit.view and audit.terms and audit.rules_checked):
            return replace(self, status=outcome.status)
        game = find_game(audit.terms.game, (), audit.terms.rules_version)
        assert game
        return replace(
            self, status=outcome.status, shown=[*highlights.shown(game, audit.terms, audit.tally, audit.view, outcome)]
        )


class Highlights:
    """Of a table's finished deals, what anyone may see."""

    def __init__(self, events: Iterable[mc.Event] = ()) -> None:
        self._deals: list[Message] = []
        self._last: mc.DealEnded | None = None
        for event in events:
            self.hear(event)

    def hear(self, event: mc.Event) -> None:
        if isinstance(event, mc.DealEnded):
            self._deals.append(past_deal(event, []))
            self._last = event

    def shown(
        self, game: mc.Game, terms: mc.Terms, tally: mc.Tally, view: mc.View, outcome: mc.Outcome
    ) -> Iterator[Message]:
        more: Message = {"deals": terms.deals}
        if view.display.scene.get("kind") == "poker":
            more["poker"] = {"hand": None, "ledger": tonight(game, tally, view, outcome)}
        to = {"forPlayer": player_id(view.me)} if view.me else {}
        if last := self._last:
            state = _state(finished_view(view, last), more)
            yield {"kind": "mentalcards.dealEnded", **to, **deal_result(last), "state": state}
        yield {"kind": "state", **to, "state": _state(view, more)}
        yield {"kind": "mentalcards.caughtUp", "lines": [], "deals": self._deals}


def _state(view: mc.View, more: Message) -> Message:
    table: Message = table_view(view) | more | {"told": [], "waitingFor": []}
    for card in (card for pile in table["piles"] for card in pile["cards"] if not card["open"]):
        card["name"] = None
    return {"gameView": {"mentalcards": table}}
