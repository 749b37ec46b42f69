"""False credentials, commitments, commands, ballots and digests."""

from dataclasses import replace

from cheats_with_cards import at_cyds_lock
from rigged import DECK, EVERYONE, SHUFFLE, Rigged, cheat, pile, shuffled, waiting_for_cyd, with_deck
from tiny_games import Boast

from mentalcards import language as lang
from mentalcards.crypto.commitments import commitment
from mentalcards.crypto.group import IDENTITY, G, add, encode_point, negate
from mentalcards.crypto.hashing import Context
from mentalcards.crypto.locks import SecretLocks
from mentalcards.crypto.signatures import SigningKey
from mentalcards.referee.lines.line import ASIDE_ROUND, Line
from mentalcards.referee.phases.ballots import Ballots
from mentalcards.referee.phases.digests import Closing, Digests
from mentalcards.referee.phases.hidden import Committing, Disclosing, RevealingRules
from mentalcards.referee.phases.shuffling import Locking
from mentalcards.referee.seating.members import certified_content
from mentalcards.rules import Move

CONFLICT = "signed two different messages for one place"
FALSE_LOCK = "the proof that the player knows its lock is false"
ACCOMPLICE, ACCOMPLICE_KEY = SigningKey(b"i" * 32), SigningKey(b"k" * 32).public


def join(table, key=ACCOMPLICE_KEY, secret=5, table_id=None, **locks):
    """A `Join` of Dee, whose identity certifies whatever it is given."""
    table_id, secrets = table_id or table.state.table, SecretLocks(secret, 6)
    proof = secrets.prove(Context(table_id, 0, key), table.cyd.vault.entropy)
    told = replace(lang.Locks(*map(encode_point, secrets.public), proof), **locks)
    certificate = ACCOMPLICE.sign("certificate", certified_content(table_id, key, told, "Dee", "", ()))
    return lang.Join(3, (), "", "Dee", lang.Credentials(ACCOMPLICE.public, key, told, certificate))


def commands(table, command):
    return table.cheat(table.sign(command))


@cheat("a lock is the identity")
def lock_is_the_identity():
    table = Rigged(seats=4)
    return commands(table, join(table, secret=0, lock=encode_point(IDENTITY)))


@cheat(FALSE_LOCK)
def lock_cancels_the_others():
    table = Rigged(seats=4)
    return commands(table, join(table, secret=1, lock=encode_point(add(G, negate(table.state.joint_lock)))))


@cheat(FALSE_LOCK)
def lock_and_proof_are_copied_from_another_player():
    table = Rigged(seats=4)
    anns = table.logs["Ann"][0].messages()[0].credentials.locks
    return commands(table, join(table, lock=anns.lock, seal=anns.seal, proof=anns.proof))


@cheat("did not certify these keys for this table")
def join_is_for_another_table():
    table = Rigged(seats=4)
    return commands(table, join(table, table_id=bytes(32)))


@cheat("vouches for a state that is not the table's", of_rules=True, versions=(2,))
def join_vouches_for_a_false_state():
    table = Rigged(seats=4)
    return commands(table, replace(join(table), upon=bytes(32)))


@cheat("of small order")
def signing_key_is_of_small_order():
    table = Rigged(seats=4)
    return commands(table, join(table, key=(1).to_bytes(32, "little")))


@cheat("malformed")
def signing_key_is_not_canonical():
    table = Rigged(seats=4)
    return commands(table, join(table, key=(2**255 - 19 + 3).to_bytes(32, "little")))


@cheat("of small order")
def identity_key_is_of_small_order():
    table = Rigged(seats=4)
    entry, neutral = join(table), (1).to_bytes(32, "little")
    # Under the neutral point, this signature fits every text.
    credentials = replace(entry.credentials, identity=neutral, certificate=neutral + bytes(32))
    return commands(table, replace(entry, credentials=credentials))


@cheat("seats change only between deals", of_rules=True)
def join_while_cards_are_hidden():
    table = shuffled(seats=4)
    return commands(table, join(table))


@cheat("misses the hash")
def commitment_is_copied():
    table = waiting_for_cyd(Rigged(), Committing, lang.Toss(2))
    table.hold(Committing | Disclosing).send(table.sign(lang.Commit(table.phase.said[0])))
    return table.cheat(table.sign(lang.Disclose(table.phase.said[0].salt)))


@cheat("misses the hash")
def toss_share_misses_its_hash():
    table = waiting_for_cyd(Rigged(), Disclosing, lang.Toss(6))
    return table.cheat(table.altered(salt=bytes(32)))


@cheat("misses the hash")
def choice_changes_after_the_others_are_seen():
    table = Rigged().hold(Disclosing)
    table.propose("Ann", lang.Choose(EVERYONE))
    for name in table.names:
        table.seats[name].chair.play(Move("choose", "rock"))
    table.run()
    return table.cheat(table.altered(values=("choose", "paper")))


@cheat("illegal secret choice", of_rules=True)
def choice_is_not_on_offer():
    table = waiting_for_cyd(Rigged(), Committing, lang.Choose((2,)))
    promise = commitment(table.state.context(2), bytes(32), ["lizard"])
    table.hold(Disclosing).send(table.sign(lang.Commit(promise)))
    return table.cheat(table.sign(lang.Disclose(bytes(32), ("lizard",))))


def with_hidden_rule(**settings):
    """Cyd has committed to a rule, and cited it against Ann's toss."""
    table = Rigged(**settings)
    table.cyd.chair.add_rule("first", "no tossing", lambda player, command: isinstance(command, lang.Toss), 0)
    table.run()
    table.seats["Ann"].chair.propose(lang.Toss(2))
    table.run()
    return table


@cheat("a revealed rule misses the hash")
def hidden_rule_changes_before_it_is_revealed():
    table = waiting_for_cyd(with_hidden_rule(), RevealingRules, lang.EndDeal())
    (rule,) = table.cyd.chair.draft().messages()[0].rules
    return table.cheat(table.altered(rules=(rule._replace(text="no winning"),)))


@cheat("not those that this player cited")
def hidden_rule_is_withheld():
    table = waiting_for_cyd(with_hidden_rule(), RevealingRules, lang.EndDeal())
    return table.cheat(table.altered(rules=()))


def at_cyds_vote():
    return waiting_for_cyd(with_deck(), Ballots, SHUFFLE)


@cheat("a hidden rule that this player cannot use", of_rules=True)
def hidden_rule_was_never_committed():
    table = at_cyds_vote()
    return table.cheat(table.vote(lang.Disagree, lang.ByRule(lang.Rule(2, 1))))


@cheat("Disagree to a legal command", of_rules=True)
def disagrees_to_a_legal_command():
    table = at_cyds_vote()
    return table.cheat(table.vote(lang.Disagree, lang.Mean()))


@cheat("every player must take part", of_rules=True)
def shuffle_of_own_cards_leaves_out_a_player():
    table = with_deck()
    table.propose("Cyd", lang.Draw(DECK, 2, "library"))
    return commands(table, lang.Shuffle((2, 1), (lang.AllIn(2, "library"),)))


@cheat("holds no card", of_rules=True)
def shuffle_of_no_cards():
    return commands(Rigged(), SHUFFLE)


@cheat("in another player's hand", of_rules=True)
def unlocks_another_players_hand():
    table = shuffled()
    table.propose("Ann", lang.Draw(pile(table)[:1], 0, "hand", (0,)))
    return commands(table, lang.Unlock((lang.AllIn(0, "hand"),), (2,)))


@cheat("the rules do not call for this Unlock", of_rules=True)
def peeks_at_the_stock_in_a_game():
    return commands(Rigged(Boast()), lang.Unlock(DECK, (2,)))


@cheat("it is not Cyd's turn", of_rules=True)
def moves_out_of_turn():
    return commands(Rigged("highcard"), lang.Play("fold"))


@cheat("the card is not", of_rules=True)
def claim_is_disproved_when_the_card_opens():
    table = Rigged(Boast())
    (held,) = table.view("Cyd").hand
    return table.send(table.sign(lang.Play("red" if held.name == "black" else "black")))


@cheat("never change", of_rules=True)
def opens_the_books_in_mid_game():
    return commands(shuffled(), lang.ModifyGame(None, (("books", "open"),)))


@cheat("never change", of_rules=True)
def changes_the_game():
    return commands(Rigged(), lang.ModifyGame("hearts"))


@cheat("never change", of_rules=True)
def changes_the_rules_version():
    return commands(Rigged(), lang.ModifyGame(None, (("rules", "2"),)))


@cheat("one Command was due", of_rules=True)
def gives_two_commands_in_one_line():
    table = with_deck()
    return table.cheat(table.sign(SHUFFLE, lang.Toss(2)))


def cyds_line(table, text):
    return Line(
        table.state.table, table.state.position, 2, text, table.state.history, version=table.state.version
    ).signed(table.cyd.vault.key)


@cheat("expected a message")
def signs_gibberish():
    table = Rigged()
    return table.cheat(cyds_line(table, "All your cards are mine"))


@cheat("carries the ID of another player")
def speaks_under_another_players_id():
    table = Rigged()
    return table.cheat(cyds_line(table, table.sign(lang.Toss(2), name="Bob").text))


def in_second_round(winner):
    """Ann and Cyd have both proposed, and priority has picked the command of `winner`. Neither has said more."""
    table = Rigged()
    while (table.state.priority.index(0) < table.state.priority.index(2)) != (winner == "Ann"):
        table.propose("Bob", lang.AddCards(EVERYONE, ("ace",), None, "deck"))
    table.hold(name="Ann").hold()
    return table.send(table.sign(lang.Toss(2), name="Ann"), table.sign(lang.Toss(3)))


ONLY_RETRY = "the only command is a Retry of the one that priority picked"


@cheat(ONLY_RETRY, of_rules=True)
def retries_against_priority():
    table = in_second_round("Ann")
    return commands(table, lang.Retry(table.phase.rival, lang.Mean()))


@cheat(ONLY_RETRY, of_rules=True)
def retries_another_players_command():
    table = in_second_round("Ann")
    return commands(table, lang.Retry(table.phase.retrying.command.id, lang.Mean()))


@cheat(ONLY_RETRY, of_rules=True)
def changes_its_command_in_the_second_round():
    return commands(in_second_round("Cyd"), lang.Toss(4))


@cheat("do not call for Retry", of_rules=True)
def retries_in_the_first_round():
    return commands(Rigged(), lang.Retry(lang.NO_ID, lang.Mean()))


def false_verify(table, index):
    due = list(table.cyd.chair.draft().messages())
    due[index] = replace(due[index], hash=bytes(32))
    return table.cheat(table.sign(*due))


@cheat("Verify Of Messages contradicts")
def verify_of_messages_is_false():
    return false_verify(waiting_for_cyd(with_deck(), Digests, SHUFFLE), 0)


@cheat("Verify Of Status contradicts")
def verify_of_status_is_false():
    return false_verify(waiting_for_cyd(with_deck(), Digests, SHUFFLE), 1)


@cheat("Verify Of Status contradicts")
def closing_verify_is_false():
    return false_verify(waiting_for_cyd(Rigged(), Closing, lang.EndGame()), 1)


@cheat("Verify Of Messages contradicts")
def verify_after_a_reconnect_is_false():
    table = Rigged()
    at = table.state.position._replace(round=ASIDE_ROUND)
    return table.cheat(table.sign(lang.Verify(lang.VerifyType.MESSAGES, bytes(32)), at=at))


def shows_each_another(table, for_ann, for_bob):
    """Ann and Bob each go as far as they can on their own branch. Then the link between them comes back."""
    table.offline |= {"Bob", "Cyd"}
    table.hold().send(for_ann, to=["Ann"]).send(for_bob, to=["Bob"]).reconnect("Bob")
    return table


@cheat(CONFLICT)
def two_locks():
    table = at_cyds_lock()
    return shows_each_another(table, table.cyd.chair.draft(), table.cyd.chair.draft())


@cheat(CONFLICT)
def two_locks_of_which_one_is_built_upon():
    table = waiting_for_cyd(with_deck(), Locking, lang.Shuffle((2, 1, 0), DECK))
    return shows_each_another(table, table.cyd.chair.draft(), table.cyd.chair.draft())


@cheat(CONFLICT)
def two_commands():
    table = Rigged()
    return shows_each_another(table, table.sign(lang.Toss(2)), table.sign(lang.Toss(6)))


@cheat(CONFLICT)
def two_votes():
    table = waiting_for_cyd(Rigged(), Ballots, lang.EndDeal())
    return shows_each_another(table, table.vote(lang.Agree), table.vote(lang.Disagree, lang.Mean()))


@cheat(CONFLICT)
def a_vote_and_a_command():
    table = at_cyds_vote()
    return shows_each_another(table, table.vote(lang.Agree), table.sign(lang.Toss(2)))


@cheat(CONFLICT)
def two_commitments():
    table = waiting_for_cyd(Rigged(), Committing, lang.Toss(2))
    return shows_each_another(table, table.cyd.chair.draft(), table.cyd.chair.draft())


@cheat(CONFLICT)
def two_closing_verifies():
    table = waiting_for_cyd(Rigged(), Closing, lang.EndGame())
    return shows_each_another(
        table, table.cyd.chair.draft(), table.sign(*table.cyd.chair.draft().messages(), lang.Quit())
    )


@cheat(CONFLICT)
def two_lines_for_a_place_yet_to_come():
    table = Rigged()
    at = lang.Position(99, 1, 0)
    return table.cheat(table.sign(lang.Toss(2), at=at), table.sign(lang.Toss(6), at=at))
