"""Freeze new cases in tests/data/transcripts: `PYTHONPATH=tests/support:scripts python tests/support/freeze.py`.

A file that is there already is left alone, since the files exist to catch every change. In expected.json,
`second_verifier` says whether a verifier that knows no game must accept the file. It is null where the fault is one of
rules or permissions.
"""

import json
from dataclasses import replace
from itertools import count
from unittest.mock import patch

import cheats_with_absence  # noqa: F401 (it registers its cheats, and those of the modules that it imports)
from cheats_blind import BLIND_CHEATS, table_that, two_counts
from cheats_leaving import HONEST_LEAVING, LEAVING_CHEATS, LOST_STEPS, done
from cheats_with_words import in_second_round, with_hidden_rule
from folders import DATA
from free_table import begin
from frozen_cases import HONEST, OF_RULES, OFFENCES, ONCE_DISPUTED, ended, idled, turned, votes_against
from odd_signatures import sign_with_zero_nonce
from rigged import CHEATS, DECK, EVERYONE, SHUFFLE, Rigged, pile, shuffled, waiting_for_cyd, with_deck

from mentalcards import language as lang
from mentalcards.audit import audit_transcript
from mentalcards.crypto.hashing import digest
from mentalcards.referee.lines.line import VOTE_PHASE, Line
from mentalcards.referee.phases.digests import Closing
from mentalcards.referee.phases.shuffling import Locking
from mentalcards.referee.seating.vouching import state_hash
from mentalcards.rules import Move
from mentalcards.seat import application
from mentalcards.testing import MemoryTable

FOLDER = DATA / "transcripts"
POKER = ("holdem", "limit-holdem", "omaha", "omaha-hilo", "stud", "stud-hilo", "razz", "single-draw", "triple-draw")


def showdown(variant):
    table = Rigged(variant, 2)
    while not table.finished:
        name = table.asked[0]
        offered = {action.verb: action for action in table.view(name).prompt.actions}
        if "discard" in offered:
            table.play(name, Move("discard", offered["discard"].fields[0].among[:2]))
        else:
            table.play(name, next(verb for verb in ("bring-in", "check", "call", "show") if verb in offered))
    return table


def draws(**settings):
    table = shuffled(**settings)
    table.propose("Bob", lang.Draw(pile(table)[:2], 1, "hand", (1,)))
    table.propose("Bob", lang.Unlock(pile(table, "hand", 1)[:1], (0, 2)))
    table.propose("Cyd", lang.Put(pile(table)[:1], "board", EVERYONE))
    table.propose("Ann", lang.Shuffle((2, 0, 1), (*DECK, lang.AllOn("board"))))
    table.propose("Ann", lang.Shuffle(EVERYONE, pile(table)[:1]))
    return ended(table)


def toss_and_choice():
    table = Rigged()
    table.propose("Bob", lang.Toss(6))
    table.propose("Ann", lang.Choose((0, 2)))
    table.play("Ann", Move("choose", "rock"))
    table.play("Cyd", Move("choose", "Schere ✂"))
    return ended(table)


def retry():
    table = in_second_round("Cyd")
    table.release("Ann")
    table.release()
    return ended(table)


def late_join():
    table = shuffled(players=2, seats=3, deals=0)
    table.propose("Ann", lang.EndDeal((("00", "1"),), (0,)))
    table.join("Cyd")
    table.propose("Cyd", lang.AddCards(EVERYONE, ("ace", "king"), None, "deck"))
    table.propose("Cyd", SHUFFLE)
    return ended(table)


def vouched_join():
    table = shuffled(players=2, seats=3, deals=0)
    table.propose("Ann", lang.EndDeal((("00", "1"),), (0,)))
    join = application(table._add_seat("Cyd").vault, table._identity(), table.state.table, "Cyd")
    table.propose("Ann", replace(join, me=2, upon=state_hash(table.state)))
    return ended(table)


def quits():
    table = shuffled(deals=0)
    table.cyd.say_aside(lang.Quit())
    table.propose("Ann", lang.EndDeal())
    table.propose("Bob", lang.Toss(2))
    return ended(table)


def regrouping(kind, command):
    table = waiting_for_cyd(with_deck(deals=0), kind, command)
    table.offline.add("Cyd")
    table.regroup("Ann", "Bob")
    table.propose("Bob", lang.AddCards(EVERYONE, ("ace", "king"), None, "deck"))
    table.propose("Bob", SHUFFLE)
    table.propose("Bob", lang.Unlock(DECK, EVERYONE))
    return ended(table)


def chat():
    table = with_deck()
    table.seats["Bob"].say_aside(lang.Say('Good luck, "friends" ♠'))
    table.propose("Ann", SHUFFLE)
    table.cyd.say_aside(lang.Say("One moment", lang.Thinking()))
    return ended(table)


def secret_decks():
    table = Rigged("table", 2)
    table.play("Ann", Move("deck", ("Angel", "Angel", "Ape", "Æther Ant"), 1))
    table.play("Bob", Move("deck", ("Bat", "Bear", "Bear"), 0))
    for name in table.names:
        table.play(name, "ready")
    table.play("Ann", Move("draw", 2))
    table.play("Bob", Move("show", "library", 2, 0))
    table.play("Ann", Move("reveal-list", "now"))
    table.play("Bob", "concede")
    return table


def played_out(table):
    while not table.finished:
        name = table.asked[0]
        offered = [action.verb for action in table.view(name).prompt.actions]
        table.play(name, next(verb for verb in ("check", "call", "show") if verb in offered))
    return table


def without_cyd(table):
    table.offline.add("Cyd")
    table.hold().regroup("Ann", "Bob")
    return table


def folder_sleeps():
    table = Rigged("holdem", deals=1)
    table.play("Cyd", "fold")
    table.hold()
    while table.asked:
        table.play(table.asked[0], "fold")
    return without_cyd(table)


def comes_back(how):
    table = Rigged(deals=0)
    if how == "sat out":
        table.sit_out("Cyd")
    table.propose("Ann", lang.EndDeal((("00", "5"), ("02", "-5")), (0,)))
    if how == "sat out":
        table.come_back("Cyd")
    else:
        without_cyd(table).release()
        table.reconnect("Cyd")
        table.propose("Ann", table.cyd.chair.back())
    table.propose("Cyd", lang.Toss(2))
    return ended(table)


def second_attempt():
    table = Rigged(players=5, deals=0)
    table.offline |= {"Dee", "Eli"}
    for name in ("Ann", "Bob", "Cyd"):
        table.sign_regroup(name, [0, 1, 2, 3])
    table.run()
    table.regroup("Ann", "Bob", "Cyd")
    return ended(table)


def chat_that_looks_like_a_command():
    table = with_deck()
    table.cyd.say_aside(lang.Say('Set 2 Say "x" CommandSet 2 Toss 2 Toss 2'))
    return ended(table)


def counts():
    table = table_that(two_counts)
    table.play("Ann", "go")
    table.play("Ann", "done")
    return table


def fair_tables():
    return {
        **{variant.replace("-", "_"): showdown(variant) for variant in POKER},
        "draws": draws(),
        "open_books": draws(open_books=True),
        "hidden_rule": ended(with_hidden_rule()),
        "toss_and_choice": toss_and_choice(),
        "retry": retry(),
        "late_join": late_join(),
        "vouched_join": vouched_join(),
        "quit": quits(),
        "regrouping_in_a_shuffle": regrouping(Locking, SHUFFLE),
        "regrouping_keeps_a_signed_deal": regrouping(Closing, lang.EndDeal((("02", "1"),), (2,))),
        "chat": chat(),
        "secret_decks": secret_decks(),
        "folder_sleeps": folder_sleeps(),
        "live_player_vanishes": played_out(without_cyd(Rigged("holdem", deals=1))),
        "back_after_sitting_out": comes_back("sat out"),
        "back_after_an_absence": comes_back("dropped"),
        "second_attempt": second_attempt(),
        "voted_away": votes_against(2),
        "chat_like_a_command": chat_that_looks_like_a_command(),
    }


def spoiled(lines, foreign):
    """Ways to damage a fair transcript, none of which may blame anyone."""
    lock = next(at for at, line in enumerate(lines) if Line.parse(line).text.startswith("Lock"))
    before, line, after = lines[:lock], lines[lock], lines[lock + 1 :]
    proof = line.index(" Proof ") + 20
    return {
        "damaged_proof_edited": [*before, line[:proof] + "10"[line[proof] == "1"] + line[proof + 1 :], *after],
        "damaged_signature_edited": [*before, line[:-1] + "10"[line[-1] == "1"], *after],
        "damaged_line_removed": [*before, *after],
        "damaged_line_repeated": [*before, line, line, *after],
        "damaged_locks_reordered": [*before, after[0], line, *after[1:]],
        "damaged_votes_reordered": [*before[:-2], before[-1], before[-2], line, *after],
        "damaged_line_of_another_table": [*before, foreign[lock], *after],
        "damaged_first_line_removed": lines[1:],
        "incomplete_cut_in_a_shuffle": [*before, line],
        "incomplete_last_verify_removed": lines[:-1],
    }


def step_of_the_move(table):
    return next(line.at.step for line in table.logs["Ann"] if line.text.startswith("Play"))


def without_votes(table, steps_after_the_move):
    votes = step_of_the_move(table) + steps_after_the_move, 1, VOTE_PHASE
    return [text for text in table.transcripts["Ann"] if Line.parse(text).at != votes]


def miscarried():
    """A vote where none is due, and none where they are."""
    table = turned()
    command = next(line for line in table.logs["Ann"] if line.at.step == step_of_the_move(table) + 1)
    (given,), after = command.messages(), digest("answer", command.after, command.content)
    vote = table.sign(lang.Agree(given.id), at=command.at._replace(phase=VOTE_PHASE), after=after)
    texts = table.transcripts["Ann"]
    at = texts.index(str(command)) + 1
    return {
        "damaged_vote_in_a_carried_step": [*texts[:at], str(vote), *texts[at:]],
        "damaged_third_step_is_carried": without_votes(table, 3),
        "damaged_next_deal_is_carried": without_votes(idled(), 2),
    }


def with_a_signature_of_small_order():
    table = ended(Rigged())
    last = Line.parse(table.transcripts["Ann"][-1])
    return [*table.transcripts["Ann"][:-1], str(replace(last, signature=sign_with_zero_nonce(table.cyd.vault, last)))]


def honest(stages):
    for name, stage in stages.items():
        verdict = "fair" if name.startswith("fair") else "incomplete"
        yield name, verdict, stage().transcripts["Ann"], not name.startswith("incomplete")


def once_disputed():
    """In version 1, whose released files stay as they are."""
    with patch.object(Rigged, "protocol", 1):
        yield from honest(ONCE_DISPUTED)
        name = "secret_deck_list_has_a_short_salt"
        yield f"cheat_{name}", "cheating", CHEATS[name].stage().transcripts["Ann"], False


def cases():
    """Each case: its name, the verdict that it was made to get, its lines, and the second verifier's answer."""
    for name, table in fair_tables().items():
        yield f"fair_{name}", "fair", table.transcripts["Ann"], True
    # The audit lacks this game's code, so it can check all but the moves.
    yield "unknown_game_with_counts", "incomplete", counts().transcripts["Ann"], True
    for name, (stage, _) in BLIND_CHEATS.items():
        table = stage()
        if audit_transcript(table.transcript()).culprit:  # The others break a test game's rules.
            yield f"cheat_{name}", "cheating", table.transcripts["Ann"], False
    for name, cheat in CHEATS.items():
        if Rigged.protocol not in cheat.versions:
            continue
        table = cheat.stage()
        # An audit that lacks a test game's code cannot hold anyone to its rules.
        if not (cheat.of_rules and table.game.name.startswith("test-")):
            yield f"cheat_{name}", "cheating", table.transcripts["Ann"], None if cheat.of_rules else False
    fair, foreign = (ended(shuffled(seed=seed)).transcripts["Ann"] for seed in (0, 1))
    for name, lines in (spoiled(fair, foreign) | miscarried()).items():
        yield name, name.partition("_")[0], lines, False
    yield "damaged_signature_of_small_order", "damaged", with_a_signature_of_small_order(), False
    yield from honest(HONEST)
    for name, (stage, reason) in OFFENCES.items():
        table = stage()
        audit = audit_transcript(table.transcript("Ann"))
        assert audit.culprit and audit.culprit.name == "Cyd" and reason in audit.reason, (name, audit.reason)
        yield f"cheat_{name}", "cheating", table.transcripts["Ann"], None if name in OF_RULES else False


def bots_lose(game, players, moves, seed=0):
    """The last player vanishes after so many moves."""
    table, made = MemoryTable(game, players, seed=seed), count(1)
    table.run_bots(lambda: next(made) == moves and table.vanish(table.names[-1]))
    assert b" Relock " in table.transcript()
    return table


def pod_loses_two():
    table = begin(MemoryTable, 4, size=4, side=1)
    for move in (Move("draw", 1), Move("mill", 1), Move("token", "Clue", "library"), "shuffle"):
        table.play("Ann", move)
    table.play("Dee", "concede")
    table.vanish("Cyd")
    table.play("Ann", Move("mill", 3))
    table.play("Bob", "concede")
    return table


def leaving():
    yield "fair_stud_with_a_rebuilt_deck", "fair", bots_lose("stud", 4, 1).transcripts["Ann"], True
    yield "fair_werewolf_with_an_absentee", "fair", bots_lose("werewolf", 6, 6, seed=2).transcripts["Ann"], True
    yield "fair_pod_that_loses_two", "fair", pod_loses_two().transcripts["Ann"], True
    for name, stage in HONEST_LEAVING.items():
        yield f"unknown_game_with_{name}", "incomplete", stage().transcripts["Ann"], True
    for name, stage in LOST_STEPS.items():
        yield f"unknown_game_whose_{name}", "incomplete", done(stage()).transcripts["Ann"], True
    for name, (stage, _) in LEAVING_CHEATS.items():
        yield f"cheat_{name}", "cheating", stage().transcripts["Ann"], False


def freeze(folder, cases):
    folder.mkdir(parents=True, exist_ok=True)
    index = folder / "expected.json"
    expected = json.loads(index.read_text()) if index.exists() else {}
    for name, verdict, lines, second_verifier in cases:
        if name in expected:
            continue
        transcript = "".join(f"{line}\n" for line in lines).encode()
        audit = audit_transcript(transcript)
        assert audit.verdict == verdict, (name, audit.reason)
        (folder / f"{name}.transcript").write_bytes(transcript)
        expected[name] = {
            "verdict": verdict,
            "culprit": audit.culprit and audit.culprit.name,
            "line": audit.line,
            "code": audit.code,
            "digest": audit.digest,
            "second_verifier": second_verifier,
        }
    index.write_text(json.dumps(expected, indent=1, sort_keys=True) + "\n", newline="\n")


if __name__ == "__main__":
    freeze(FOLDER / "mc2", cases())
    freeze(FOLDER / "mc1", once_disputed())
    freeze(FOLDER / "leaving", leaving())
