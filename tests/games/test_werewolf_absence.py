"""The dead go home, and the living who vanish die."""

import pytest
from practice import game
from secrecy import knowledge, shape, stacked
from vanishing import Fading, faces_open_to

from mentalcards import Chat, Move, Refusal
from mentalcards import language as lang
from mentalcards.crypto.locks import public_face
from mentalcards.games import werewolf
from mentalcards.testing import MemoryTable, PlainDealer


def choose(table, **aims):
    """Whoever has no aim here chooses Ann, or Bob."""
    for name in table.asked:
        table.play(name, Move("choose", aims.get(name, "Bob" if name == "Ann" else "Ann")))


def vote(table, against=None):
    for name in table.asked:
        table.play(name, Move("vote", against) if against not in (None, name) else "abstain")


def scene(table):
    return table.view("Ann").display.scene


def news(table):
    return [each.text for each in table.announcements("Ann")]


def real(kind, players, *roles):
    with stacked(werewolf.cast(players), roles):
        return kind("werewolf", players)


def test_the_dead_are_let_go_and_talk_among_themselves():
    table = real(MemoryTable, 6, "seer", "wolf")
    choose(table)
    vote(table, "Fay")
    choose(table, Bob="Eli")
    assert {player.name: why for player, why in table.view("Ann").out.items()} == {"Fay": "retired", "Eli": "retired"}
    eli = table.seats["Eli"]
    eli.say_aside(eli.chair.chat("It is Bob"))
    eli.say_aside(lang.Say("Bob, I tell you"))  # As only a changed peer would.
    table.run()
    heard = {name: [each.text for each in table.events[name] if isinstance(each, Chat)] for name in table.names}
    assert heard == {name: ["(to those who are out) It is Bob"] if name in ("Eli", "Fay") else [] for name in heard}
    with pytest.raises(Refusal, match="only the others who are out"):
        eli.chair.chat("It is Bob", to=0)
    table.vanish("Eli", "Fay")
    vote(table, "Bob")
    assert {each.name for each in table.results[0].winners} == set(table.names) - {"Bob"}
    assert table.audit().verdict == "fair"


def test_a_living_absentee_dies_with_its_role_told_and_the_game_goes_on():
    table = PlainDealer("werewolf", 7, stacks=[["seer", "wolf", "alpha wolf"]])
    choose(table)
    table.vanish("Cyd")
    assert scene(table)["news"] == "Cyd has vanished and dies, and was the alpha wolf"
    assert (scene(table)["phase"], len(table.asked)) == ("day", 6)
    vote(table, "Bob")
    assert table.results[0].summary == "The village wins. Bob and Cyd were the wolves"


def test_the_roles_of_several_absentees_are_told_together_and_none_of_them_wins():
    table = PlainDealer("werewolf", 5, stacks=[["seer", "wolf"]])
    table.vanish("Bob", "Cyd")
    assert "Bob and Cyd have vanished and die. In some order, they were a wolf and a villager" in news(table)
    assert [each.name for each in table.results[0].winners] == ["Ann", "Dee", "Eli"]
    assert table.results[0].summary == "The village wins. A wolf was among those who vanished"


def second_night(lines, wolfs_aim="Dee", roles=("seer", "wolf")):
    """Eli, a villager, has so many lines left as the second night falls."""
    table = real(Fading, 5, *roles)
    seer, wolf = ("Ann", "Bob") if roles[0] == "seer" else ("Bob", "Ann")
    choose(table, **{seer: "Cyd"})
    vote(table)
    table.lines_left, table.choices = {"Eli": lines}, 0
    while not table.finished and scene(table)["phase"] == "night":
        table.choices += 1
        choose(table, **{seer: wolf, wolf: wolfs_aim})
    return table


LINES_OF_A_NIGHT = 19
"""With one fewer, Eli is missed as soon as the day's vote begins."""
AIMS_ARE_FIXED = 11
"""With so many lines, Eli has done her part in the choosing and in its proof, and withholds what follows."""


def test_the_night_goes_on_with_the_same_aims():
    table = second_night(AIMS_ARE_FIXED)
    assert (table.choices, scene(table)["dead"]) == (1, [4, 3])
    assert [each.count for each in table.view("Ann").told] == [0, 1]


def test_an_aim_at_the_absentee_kills_nobody():
    table = second_night(AIMS_ARE_FIXED, wolfs_aim="Eli")
    assert (scene(table)["dead"], scene(table)["news"]) == ([4], "Nobody else dies tonight")


@pytest.mark.long
@pytest.mark.parametrize("lines", range(LINES_OF_A_NIGHT + 1))
def test_whichever_line_of_a_night_is_a_players_last_the_seer_has_one_vision_and_the_victim_dies(lines):
    table = second_night(lines)
    assert sorted(scene(table)["dead"]) == ([3, 4] if lines < LINES_OF_A_NIGHT else [3])
    assert [each.count for each in table.view("Ann").told] == [0, 1]


def test_the_absentee_the_dead_and_the_villagers_together_cannot_tell_the_seer_from_the_wolf():
    one, other = (second_night(AIMS_ARE_FIXED, roles=roles) for roles in (("seer", "wolf"), ("wolf", "seer")))
    coalition = ["Cyd", "Dee", "Eli"]
    assert shape(one) == shape(other)
    assert knowledge(one, coalition) == knowledge(other, coalition)
    assert knowledge(one, ["Ann"]) != knowledge(other, ["Ann"])
    faces = faces_open_to(one, "Ann")
    assert public_face("wolf") in faces and public_face("seer") not in faces


def test_each_of_many_dead_hears_the_others():
    async def play(table):
        table.talk_apart = table.players[1:]
        await table.ask(table.players[0], ["go"])

    table = MemoryTable(game(play), 7)
    table.seats["Bob"].say_aside(table.seats["Bob"].chair.chat("Boo"))
    table.run()
    assert [any(isinstance(each, Chat) for each in table.events[name]) for name in table.names] == [False, *[True] * 6]


def first_day_without_two(lines):
    """Fay vanishes, and Eli has so many lines left as the cards are carried on."""
    table = real(Fading, 6, "seer", "wolf")
    choose(table)
    table.lines_left = {"Fay": 0, "Eli": lines}
    table.run()
    vote(table)
    return table


@pytest.mark.parametrize(
    "lines", [each if each == 4 else pytest.param(each, marks=pytest.mark.long) for each in range(14)]
)
def test_a_second_player_may_vanish_at_any_line_while_the_first_is_mourned(lines):
    table = first_day_without_two(lines)
    assert not table.finished
    assert (sorted(scene(table)["dead"]), sorted(scene(table)["roles"])) == (
        [4, 5],
        ["seer", "villager", "villager", "wolf"],
    )
