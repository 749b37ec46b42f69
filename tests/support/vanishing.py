"""Real tables from which a player vanishes at a chosen line, and what a coalition can read in their transcripts."""

from itertools import count

from rigged import Rigged

from mentalcards import language as lang
from mentalcards.crypto.group import add, decode_point, multiply, negate
from mentalcards.crypto.locks import Pair
from mentalcards.referee.lines.line import Line


class Fading(Rigged):
    """A player in `lines_left` signs so many more lines, and is then declared absent as soon as it is awaited."""

    def __init__(self, *args, lines_left=(), **settings):
        self.lines_left = dict(lines_left)
        super().__init__(*args, **settings)

    @property
    def asked(self):
        return [name for name in super().asked if name not in self.offline]

    def run(self):
        super().run()
        while not self.finished and (silent := self._silent()):
            self.offline.add(silent)
            self._gone.add(silent)
            electorate = self._witness.state.seating.electorate
            self.regroup(*(n for n in self.names if n not in self.offline and self.seats[n].me in electorate))

    def _silent(self):
        spent = (name for name, left in self.lines_left.items() if not left and name not in self.offline)
        return next((name for name in spent if self.seats[name].me in self._witness.referee.phase.awaited), None)

    def _let_seats_speak(self):
        for name, seat in self.seats.items():
            while self.lines_left.get(name) != 0 and seat.speak():
                if name in self.lines_left:
                    self.lines_left[name] -= 1
            self._collect(name)
        return bool(self._in_flight)


def at_every_line(play):
    """`play(n)` returns a table at which a player had n lines left. Yield them, until the player outlasts the deal."""
    for lines in count():
        table = play(lines)
        if not table.offline:
            return
        yield table


def secrets_of(table, name):
    seat = table.seats[name]
    return seat.vault.locks(seat.state.seating.members[seat.me].locks)


def keys_given(table, giver, to):
    """Every key that `giver` has published, or sealed to one of the players `to`, who unseal it."""
    seals, keys = {table.seats[name].me: secrets_of(table, name).seal for name in to}, set()
    for line in map(Line.parse, table.transcripts[giver]):
        for message in line.messages() if line.seat == table.seats[giver].me else ():
            if isinstance(message, lang.Reveal):
                keys.update(decode_point(key.value) for key in message.keys)
            elif isinstance(message, lang.Private) and message.to in seals:
                for mask, sealed in (Pair.decode(each.key.value) for each in message.statements):
                    keys.add(add(sealed, negate(multiply(seals[message.to], mask))))
    return keys


def faces_open_to(table, honest):
    """The faces of all the pairs of the transcript that the other players together can open, with all their secrets."""
    me, others = secrets_of(table, honest), [name for name in table.names if name != honest]
    given, locks, faces = keys_given(table, honest, others), [secrets_of(table, name).lock for name in others], set()
    messages = (each for line in map(Line.parse, table.transcripts[honest]) for each in line.messages())
    for encoded in (pair for each in messages for pair in getattr(each, "pairs", ())):
        pair = Pair.decode(encoded)
        if (key := multiply(me.lock, pair.a)) in given:
            # Whoever else had a lock on it, some choice of the others' keys opens it.
            candidates = {add(pair.b, negate(key))}
            for lock in locks:
                candidates |= {add(each, negate(multiply(lock, pair.a))) for each in candidates}
            faces |= candidates
    return faces
