"""A complete table whose journal is gone. It needs no referee, and no secret but the key that greets a link."""

from mentalcards.errors import FormatError
from mentalcards.node.gossip.feed import Feed
from mentalcards.node.gossip.frames import Frame
from mentalcards.node.journal.log import Log, MemoryTranscript
from mentalcards.node.node import Node
from mentalcards.node.owner import Owner
from mentalcards.node.sequel import Finishers
from mentalcards.node.snapshot import Snapshot
from mentalcards.referee.lines.line import Line


class EndedNode(Node):
    """Gives the end to a player who missed it, and takes part in the `Sequel`. It asks for no line, and takes none."""

    def __init__(self, log: Log, company: Finishers, owner: Owner, now: float) -> None:
        """`log` holds the transcript, and what `Vault.key_alone` gave."""
        super().__init__(log, MemoryTranscript(), owner, now)
        self._company, self._version = company, Line.parse(log[0]).version
        for index in range(len(log)):
            self._archive.outbox.count(Line.parse(log[index]).at.step)
        self._neighbours.say_goodbye()

    @property
    def company(self) -> Finishers:
        return self._company

    @property
    def catching_up(self) -> None:
        return None

    def connect(self, feed: Feed) -> None:
        self._neighbours.add(feed)

    def receive(self, feed: Feed, text: str) -> None:
        if feed.closing or not text.startswith("{"):
            return
        try:
            if (frame := Frame(text)).kind == "sync":
                self._syncing.receive(feed, frame, None)
            elif frame.kind == "next":
                self.sequel.hear(frame, self._company.host)
        except FormatError as error:
            self._neighbours.drop(feed, "invalid_parameters", str(error))

    def tick(self) -> None:
        self._syncing.tick(None, 0, self._now)

    def snapshot(self) -> Snapshot:
        return Snapshot(
            versions=(self._version,),
            ended=True,
            link_count=len(self._neighbours.feeds),
            seated_keys=self._company.players,
            next_table=self.sequel.table,
        )
