"""A table of real seats, with real cryptography, whose lines travel in memory."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from random import Random

from mentalcards import language as lang
from mentalcards.audit import Audit, audit_transcript
from mentalcards.crypto.signatures import SEED_BYTES, SigningKey
from mentalcards.games import load_game
from mentalcards.referee.events import DealEnded, Event, Outcome
from mentalcards.referee.lines.line import Line
from mentalcards.referee.outputs import Accepted, Aside, BetweenDeals, Recorded, Resent, Rewound
from mentalcards.referee.referee import Referee
from mentalcards.referee.seating.founding import Founding, found
from mentalcards.referee.seating.terms import Terms
from mentalcards.rules import Announcement, Game, Move, Result, View
from mentalcards.seat import Conduct, Consent, Seat, Signer, Vault, Wish, application, first_line
from mentalcards.testing.base import PracticeTable


class MemoryTable(PracticeTable):
    """Every seat hears every line at once. Its secrets come from `seed`, so it is for tests only.

    Requests are agreed to unless `consent` says otherwise. The name None stands for a spectator.
    """

    def __init__(
        self,
        game: Game | str,
        players: int | Sequence[str] = 2,
        *,
        deals: int = 1,
        options: Mapping[str, object] | None = None,
        seats: int | None = None,
        open_books: bool = False,
        consent: Consent = lambda player, command: True,
        seed: int = 0,
    ) -> None:
        super().__init__(load_game(game), players, seed)
        self._random, self._consent = Random(seed), consent
        self.seats: dict[str | None, Seat] = {}
        self.events: dict[str | None, list[Event]] = {}
        self.transcripts: dict[str | None, list[str]] = {}
        self._gone: set[str] = set()
        self._history: dict[bytes, Line] = {}
        self._in_flight: deque[tuple[str | None, Line]] = deque()
        terms = Terms.of(
            self.game, players=len(self.names), seats=seats, deals=deals, open_books=open_books, options=options
        )
        host, *guests = self.names
        signer = self._new_signer()
        first = self._first_line(signer, terms, host)
        self._history[first.content] = first
        self._add_seat(host, signer)
        self.run()
        self._seat_all(guests)

    @property
    def outcome(self) -> Outcome | None:
        return self._witness.referee.outcome

    @property
    def finished(self) -> bool:
        return self.outcome is not None

    @property
    def results(self) -> list[Result]:
        deals = [event for event in self.events[self._first_here] if isinstance(event, DealEnded)]
        return [Result(deal.winners, deal.scores, deal.summary) for deal in deals]

    def view(self, name: str | None = None) -> View:
        return self._seat(name).view()

    def announcements(self, name: str | None = None) -> list[Announcement]:
        self._seat(name)
        return [event for event in self.events[name] if isinstance(event, Announcement)]

    def play(self, name: str, move: Move | str) -> None:
        self._await(self.seats[name].require_chair().play(Move(move) if isinstance(move, str) else move))

    def propose(self, name: str, command: lang.Command) -> None:
        """Give a command of the message language. One that is illegal or declined raises `Refusal`."""
        self._await(self.seats[name].require_chair().propose(command))

    def join(self, name: str) -> None:
        """Seat one more player. This is possible between deals."""
        self._seat_all([name])
        self.names.append(name)

    @property
    def asked(self) -> list[str]:
        return [name for name in super().asked if name not in self._gone]

    def vanish(self, *names: str) -> None:
        """These players hear and say nothing more, and the others declare them absent."""
        self._gone.update(names)
        electorate = self._witness.state.seating.electorate
        here = {seat.me: seat for name, seat in self.seats.items() if name not in self._gone and seat.me in electorate}
        for seat, absentee in product(here.values(), sorted(electorate - here.keys())):
            seat.sign_charge(seat.charge_against(absentee))
        self.run()

    def sit_out(self, name: str) -> None:
        """From the end of this deal."""
        self.seats[name].say_aside(lang.Away())
        self.run()

    def come_back(self, name: str) -> None:
        """Hear all that was missed, and be dealt in again from the next deal that begins."""
        seat = self.seats[name]
        self._gone.discard(name)
        for line in list(self._history.values()):
            seat.receive(line)
        seat.say_aside(lang.Away(cancel=True))
        if seat.me in seat.state.seating.out:
            back, carrier = (
                seat.require_chair().back(),
                next(s for s in self.seats.values() if s.me in seat.state.seating.voters),
            )
            carrier.require_chair().carry(back)
        self.run()

    def transcript(self, name: str | None = None) -> bytes:
        return "".join(f"{line}\n" for line in self.transcripts[name or self._first_here]).encode()

    def audit(self, name: str | None = None) -> Audit:
        return audit_transcript(self.transcript(name), [self.game])

    def run(self) -> None:
        """Deliver lines, and let the seats sign what they owe, until nothing is left to do."""
        while self._in_flight or self._let_seats_speak() or self._end_windows():
            name, line = self._in_flight.popleft()
            self.seats[name].receive(line)
            self._collect(name)
        for name, seat in self.seats.items():
            seat.referee.check_proofs()
            self._collect(name)
        if self._witness.referee.game_error:
            raise self._witness.referee.game_error

    @property
    def _witness(self) -> Seat:
        return self.seats[self._first_here]

    @property
    def _first_here(self) -> str:
        return next(name for name in self.names if name not in self._gone)

    def _let_seats_speak(self) -> bool:
        for name, seat in self.seats.items():
            while name not in self._gone and seat.speak():
                pass
            self._collect(name)
        return bool(self._in_flight)

    def _backs_of_the_retired(self, carrier: Seat) -> lang.Command | None:
        """Whoever has retired and stayed is dealt in again, as its peer would ask."""
        state = carrier.state
        if state.deal.underway or state.is_over() or carrier.me != state.giver:
            return None
        chairs = (seat.chair for name, seat in self.seats.items() if name not in self._gone)
        retired = [
            each for each in chairs if each and state.seating.out.get(each.me) == "retired" and not each.sitting_out
        ]
        return lang.CommandSet(tuple(chair.back() for chair in retired)) if retired else None

    def _end_windows(self) -> bool:
        """No time passes here, so a seat that has its answer holds it back no longer."""
        for seat in self.seats.values():
            question = seat.state.question
            if question and question.hides_timing and seat.chair and not seat.chair.prompt():
                seat.chair.play_default()
        return self._let_seats_speak()

    def _collect(self, name: str | None) -> None:
        for output in self.seats[name].take_outputs():
            if isinstance(output, Recorded):
                self.transcripts[name].append(str(output.line))
            elif isinstance(output, Rewound):
                del self.transcripts[name][output.lines :]
            elif isinstance(output, Accepted):
                if output.line.content not in self._history:
                    self._history[output.line.content] = output.line
                    self._in_flight += (
                        (other, output.line) for other in self.seats if other not in {name, *self._gone}
                    )
            elif not isinstance(output, Aside | Resent | BetweenDeals):
                self.events[name].append(output)

    def _seat(self, name: str | None) -> Seat:
        return self._add_seat(None) if name is None and None not in self.seats else self.seats[name]

    def _first_line(self, signer: Signer, terms: Terms, host: str) -> Line:
        return first_line(signer, self._identity(), terms, host)

    def _new_signer(self) -> Signer:
        return Signer(Vault(entropy=Random(self._random.random()).randbytes))

    def _add_seat(self, name: str | None, signer: Signer | None = None) -> Seat:
        first, *others = self._history.values()
        founding = found(first, lambda _name, _version: self.game)
        assert isinstance(founding, Founding)
        conduct = Conduct(self._consent, sponsor=lambda: self._backs_of_the_retired(self.seats[name]))
        self.seats[name] = seat = Seat(Referee(founding), signer or self._new_signer(), conduct)
        self.events[name], self.transcripts[name] = [], []
        for line in others:
            seat.receive(line)
        self._collect(name)
        return seat

    def _seat_all(self, names: Iterable[str]) -> None:
        joins = [
            application(self._add_seat(name).vault, self._identity(), self._witness.state.table, name) for name in names
        ]
        numbered = (replace(join, me=seat) for seat, join in enumerate(joins, len(self._witness.state.seating.members)))
        self.propose(self._first_here, lang.CommandSet(tuple(numbered)))

    def _identity(self) -> SigningKey:
        return SigningKey(self._random.randbytes(SEED_BYTES))

    def _await(self, wish: Wish) -> None:
        self.run()
        if wish.refusal and not self.finished:
            raise wish.refusal
