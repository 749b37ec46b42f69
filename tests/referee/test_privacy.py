"""Bob and Cyd pool every secret that they ever drew, and attack the transcript of a game against Ann."""

from itertools import combinations, product

import pytest
from rigged import EVERYONE, FACES, SHUFFLE, pile, with_deck

from mentalcards import language as lang
from mentalcards.crypto.commitments import hashed_key
from mentalcards.crypto.group import IDENTITY, ORDER, add, decode_point, multiply, negate
from mentalcards.crypto.locks import Pair, public_face
from mentalcards.referee.lines.line import Line

NAMES = (*FACES, "ten", "nine")
BY_FACE = {public_face(name): name for name in NAMES}


def messages(table):
    return [message for line in table.transcripts["Bob"] for message in Line.parse(line).messages()]


def record_randomness(seat):
    drawn, source = [], seat.vault.entropy
    seat.vault.entropy = lambda size: drawn.append(source(size)) or drawn[-1]
    return drawn


class Game:
    """Ann shuffles first, so that the others know every later step. She shows one card, keeps one and folds one."""

    def __init__(self):
        self.table = table = with_deck(NAMES)
        self.randomness = {name: record_randomness(seat) for name, seat in table.seats.items()}
        table.propose("Ann", SHUFFLE)
        self.pairs = dict(table.state.deal.custody.pairs)
        self.shown, self.kept, self.folded, self.bobs, *self.stock = pile(table)
        table.propose("Ann", lang.Draw((self.shown, self.kept, self.folded), 0, "hand", (0,)))
        table.propose("Bob", lang.Draw((self.bobs,), 1, "hand", (1,)))
        table.propose("Ann", lang.Put((self.shown,), "board", EVERYONE))
        table.propose("Ann", lang.RemoveCards((self.folded,)))
        table.propose("Ann", lang.EndGame())

    def secrets(self, names):
        return [
            self.table.seats[name].vault.locks(self.table.state.seating.members[self.table.seats[name].me].locks)
            for name in names
        ]

    def opened_by(self, *names):
        """Take off the coalition's own locks, and then try as the last key every point that it can derive."""
        secrets, keys = self.secrets(names), {IDENTITY}
        for message in messages(self.table):
            if isinstance(message, lang.Reveal):
                keys |= {decode_point(key.value) for key in message.keys}
            elif isinstance(message, lang.Private):
                for sealed in (Pair.decode(each.key.value) for each in message.statements):
                    scalars = [0, *(scalar for each in secrets for scalar in (each.lock, each.seal))]
                    keys |= {sealed.unlock([multiply(scalar, sealed.a)]) for scalar in scalars}
        found = {}
        for card, pair in self.pairs.items():
            bare = Pair.open(pair.unlock(multiply(each.lock, pair.a) for each in secrets))
            found.update((card, BY_FACE[face]) for key in keys if (face := bare.unlock([key])) in BY_FACE)
        for card, pair in self.pairs.items():  # A viewer's own opening, with the keys that were sealed to it.
            sealed = [Pair.decode(key.value).b for key in self.keys_of(card, lang.Private)]
            for key in self.keys_of(card, lang.Reveal):
                if (face := pair.unlock([decode_point(key.value), *sealed])) in BY_FACE:
                    found[card] = BY_FACE[face]
        return found

    def keys_of(self, card, kind):
        said = [each for each in messages(self.table) if isinstance(each, kind)]
        keys = [each.keys if kind is lang.Reveal else [one.key for one in each.statements] for each in said]
        return [key for batch in keys for key in batch if key.old == card]

    def traced_by(self, *names):
        """The cards of Ann's shuffle whose hashed key yields to a number that the coalition drew, or to a small one."""
        anns = next(message for message in messages(self.table) if isinstance(message, lang.Lock))
        step = next(line for line in self.table.logs["Ann"] if line.text.startswith("Lock")).at.step
        context = self.table.state.context(0)._replace(step=step)
        drawn = [1 + int.from_bytes(each) for name in names for each in self.randomness[name] if len(each) == 32]
        return {
            new
            for (new, promised), old, mask in product(anns.hashed_keys, anns.cards, [*range(16), *drawn])
            if hashed_key(context, old, new, mask % ORDER) == promised
        }


@pytest.fixture(scope="module")
def game():
    return Game()


def test_all_the_others_together_open_only_what_they_were_shown(game):
    assert game.opened_by("Bob", "Cyd").keys() == {game.shown, game.bobs}
    assert not game.traced_by("Bob", "Cyd")


def test_the_same_attacks_succeed_with_the_honest_players_secrets(game):
    assert sorted(game.opened_by("Ann", "Bob", "Cyd").values()) == sorted(NAMES)
    assert len(game.traced_by("Ann")) == len(NAMES)


def test_no_mask_is_used_twice(game):
    """A repeated mask would give away the difference of two faces, or of two keys."""
    locks = [pair for each in messages(game.table) if isinstance(each, lang.Lock) for pair in each.pairs]
    sealed = [
        key.key.value for each in messages(game.table) if isinstance(each, lang.Private) for key in each.statements
    ]
    masks = [Pair.decode(pair).a for pair in (*locks, *sealed)]
    assert len(set(masks)) == len(masks) == 3 * len(NAMES) + 2 * 4 and IDENTITY not in masks


def test_faces_have_no_small_ratio_or_difference():
    multiples = [multiply(factor, face) for face in BY_FACE for factor in range(1, 53)]
    differences = [add(first, negate(second)) for first, second in combinations(BY_FACE, 2)]
    assert len({*multiples, *differences}) == len(multiples) + len(differences)


def test_no_seat_and_no_spectator_learns_a_name_that_it_was_not_shown(game):
    game.table.view(None)
    known = {name: set(seat.known) & game.pairs.keys() for name, seat in game.table.seats.items()}
    public = {game.shown}
    assert known == {
        "Ann": {game.shown, game.kept, game.folded},
        "Bob": {game.shown, game.bobs},
        "Cyd": public,
        None: public,
    }


def test_a_fresh_or_opened_card_is_under_no_lock():
    table = with_deck()
    fresh = {Pair(IDENTITY, public_face(name)) for name in FACES}
    assert set(table.state.deal.custody.pairs.values()) == fresh
    table.propose("Ann", lang.CommandSet((SHUFFLE, lang.Unlock(EVERYONE, EVERYONE))))
    assert set(table.state.deal.custody.pairs.values()) == fresh


def test_a_player_who_quits_stays_and_hands_over_no_key_for_its_folded_card():
    table = with_deck(deals=0)
    table.propose("Ann", SHUFFLE)
    table.propose("Cyd", lang.Draw(pile(table)[:1], 2, "hand", (2,)))
    table.cyd.say_aside(lang.Quit())
    table.propose("Ann", lang.Toss(2))
    assert table.state.seating.seated == (0, 1, 2)
    table.propose("Ann", lang.EndDeal())
    assert table.state.seating.seated == (0, 1)
    assert not [
        each for each in messages(table) if isinstance(each, lang.Reveal | lang.Private) and each.id.person == 2
    ]
