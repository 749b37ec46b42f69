"""Those who wait for a seat: our own application, the others' at our door, and what they see and say meanwhile."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from mentalcards import language as lang
from mentalcards import limits
from mentalcards.errors import FormatError, Refusal
from mentalcards.node.absence.clock import Clock
from mentalcards.node.gossip.feed import Feed
from mentalcards.node.gossip.frames import Frame, write_frame
from mentalcards.node.gossip.neighbours import Neighbours
from mentalcards.node.joining.door import REPEAT_SECONDS, Applicant, Door
from mentalcards.node.joining.guests import Guests
from mentalcards.node.owner import Owner
from mentalcards.referee import events
from mentalcards.referee.seating.vouching import vouched
from mentalcards.rules import Player
from mentalcards.seat import Seat, application

_SECONDS_TO_OBJECT: Final = 15.0
"""For a player who has not answered, when more than half have said yes."""
_REASON_CHARACTERS: Final = 300


class Applications:
    def __init__(
        self, seat: Seat, clock: Clock, owner: Owner, neighbours: Neighbours, say: Callable[[lang.Say], None]
    ) -> None:
        self._seat, self._clock, self._neighbours, self._say = seat, clock, neighbours, say
        self._identity = owner.identity
        self.guests = Guests(seat, owner)
        self.door = Door(seat, clock, neighbours, self.guests)
        self._application: lang.Join | None = None
        self._sent_at = -math.inf
        self._queued = False
        self._told: dict[Feed, tuple[str, ...]] = {}
        self._heard: dict[Feed, tuple[str, ...]] = {}

    @property
    def is_applying(self) -> bool:
        """Whether a sponsor has taken our application, and we have no seat yet."""
        return self._queued and self._seat.me is None

    @property
    def applicants(self) -> tuple[str, ...]:
        """Ours, and those that our neighbours say are at their doors."""
        names = dict.fromkeys([*self._at_our_door, *(name for heard in self._heard.values() for name in heard)])
        seated = {self._seat.seating.player(seat).name for seat in self._seat.seating.dealt_in} if names else ()
        return tuple(name for name in names if name not in seated)

    def apply(self, name: str) -> None:
        if self._seat.me is not None:
            raise Refusal("already_seated", "this peer has already had a seat")
        if not self._seat.referee.attempts:
            raise Refusal("not_now", "a table of protocol version 1 takes no new players; start another")
        self._application = application(self._seat.vault, self._identity, self._seat.state.table, name)
        self.send_application()

    def send_application(self) -> None:
        if self._application and self._seat.me is None and (feeds := self._neighbours.feeds):
            command, table = lang.spell(self._application), self._seat.state.table.hex()
            feeds[0].frames.append(write_frame("join", command=command, table=table))
            self._sent_at = self._clock.now

    def chat(self, text: str) -> None:
        """An applicant can sign nothing yet, so its sponsor passes its words on."""
        if len(text) > limits.TEXT_CHARACTERS:
            raise Refusal("too_long", f"a message has at most {limits.TEXT_CHARACTERS} characters")
        if not self._neighbours.feeds:
            raise Refusal("not_seated", "only a seated player can do that")
        lang.spell(lang.Say(text))
        self._neighbours.feeds[0].frames.append(write_frame("chat", text=text))

    def proposal(self) -> lang.Command | None:
        """The `Join`s that we would sponsor now."""
        joins = self.door.proposal()
        return joins and vouched(self._seat.state, joins)

    def start_afresh(self) -> None:
        """An application is bound to one table, so after a regrouping everyone makes another."""
        self.door.forget()
        if self._seat.me is None and self._application:
            self.apply(self._application.name)

    def with_those_here(self) -> lang.ModifyGame:
        state = self._seat.state
        here = len(state.seating.seated) + len(self.door.waiting)
        if state.series.begun or here < state.terms.fewest:
            why = (
                "the game has begun" if state.series.begun else f"{state.terms.game} needs {state.terms.fewest} players"
            )
            raise Refusal("not_now", why)
        return lang.ModifyGame(None, (("players", str(here)),))

    def note_seated(self, player: Player) -> None:
        """We have no vote on those who are seated with us, nor while we are out. All that we can do is not play."""
        is_a_player = self._application or self._seat.me is not None
        if is_a_player and not self._seat.referee.outcome and self.guests.objects_to(player):
            why = f"the table seated {player}, with the fingerprint {player.fingerprint}, whom we do not admit"
            self._seat.referee.stop("abandoned", why)

    def receive(self, feed: Feed, frame: Frame) -> None:
        match frame.kind:
            case "join":
                self._knock(feed, lang.parse(frame.get("command", str), feed.version), frame.get_bytes("table"))
            case "queued":
                self._queued = self._application is not None
                if "text" in frame:
                    self._neighbours.tell_of(feed, events.Notice(frame.get("text", str)[:_REASON_CHARACTERS]))
            case "refused":
                self.door.hear_refusal(feed, frame.get_bytes("key"), frame.get("text", str)[:_REASON_CHARACTERS])
            case "lobby":
                names = frame.get("names", list)[: limits.PLAYERS[-1]]
                self._heard[feed] = tuple(name[: limits.NAME_CHARACTERS] for name in names if isinstance(name, str))
            case "chat" if applicant := next((each for each in self.door.waiting if each.key == feed.key), None):
                text = f"({applicant.join.name}, waiting for a seat) {frame.get('text', str)}"
                with suppress(Refusal):
                    self._say(lang.Say(text[: limits.TEXT_CHARACTERS]))

    def tick(self) -> None:
        if self._clock.now - self._sent_at >= REPEAT_SECONDS:
            self.send_application()
        chair = self._seat.chair
        if chair and chair.admissions.has_majority and self._clock.spent(chair.me) >= _SECONDS_TO_OBJECT:
            chair.admissions.time_is_up()
        names = self._at_our_door
        for feed in self._neighbours.feeds:
            if self._told.get(feed, ()) != names:
                self._told[feed] = names
                feed.frames.append(write_frame("lobby", names=names))

    def disconnect(self, feed: Feed) -> None:
        self.door.forget(feed)
        self._told.pop(feed, None)
        self._heard.pop(feed, None)

    @property
    def _at_our_door(self) -> tuple[str, ...]:
        return tuple(each.join.name for each in self.door.waiting)

    def _knock(self, feed: Feed, join: lang.Message | lang.Set, table: bytes) -> None:
        state = self._seat.state
        if not isinstance(join, lang.Join):
            raise FormatError("an application must be a Join")
        is_direct = join.credentials.key == feed.key
        is_member = state.seating.player_with(feed.key) is not None
        if not is_direct and not is_member:
            raise FormatError("an application must be a Join with the applicant's own key")
        if self._seat.chair and self._seat.referee.attempts:
            # An application that crossed with a regrouping is ignored: its sender will make another.
            applicant = self.door.knock(feed, join) if table == state.table else None
            if applicant and is_direct and not feed.closing:
                self._welcome(applicant)
        elif not is_member:
            why = "the table takes no new players, or the peer that invited you has no seat"
            self._neighbours.drop(feed, "confused_state", why)

    def _welcome(self, applicant: Applicant) -> None:
        state, name, note = self._seat.state, applicant.join.name, {}
        if self.door.awaits_old_seat(applicant):
            note["text"] = (
                f"{name} still has a seat here, under your fingerprint. It is yours again once the table has gone on "
                "without it. To be another player, use another name"
            )
        elif not state.series.begun:
            here = f"{len(state.seating.seated) + len(self.door.waiting)} of {state.terms.players}"
            self._neighbours.tell_of(applicant.feed, events.Notice(f"{name} is here ({here})"))
        applicant.feed.frames.append(write_frame("queued", **note))
