"""What a player can do at a table besides moving. Each act raises `Refusal` if it cannot be done."""

from mentalcards import language as lang
from mentalcards.errors import Refusal
from mentalcards.node.sitting import Sitting
from mentalcards.referee.seating import roster
from mentalcards.rules import Player
from mentalcards.seat import Wish


def chat(sitting: Sitting, text: str, to: Player | None = None, reason: lang.Reason | None = None) -> None:
    if sitting.applications.is_applying and not to:
        sitting.applications.chat(text)
    else:
        sitting.say(sitting.seat.require_chair().chat(text, to.seat if to else None, reason))


def leave(sitting: Sitting) -> None:
    seat = sitting.seat
    if seat.me is None or len(seat.seating.seated) == 1:  # There is nobody to tell.
        seat.referee.stop("left", "we left before playing")
    else:
        sitting.say(lang.Quit())


def sit_out(sitting: Sitting) -> None:
    _require_absences(sitting, "sit out")
    sitting.say(lang.Away())


def come_back(sitting: Sitting) -> None:
    _require_absences(sitting, "sit out")
    if sitting.seat.seating.out.get(sitting.seat.require_chair().me) == "eliminated":
        raise Refusal("not_now", "a player who is eliminated can only watch")
    sitting.say(lang.Away(cancel=True))


def vote_away(sitting: Sitting, player: Player) -> None:
    _require_absences(sitting, "be voted away")
    if player.seat == sitting.seat.require_chair().me or not roster.may_vote_away(sitting.seat.state, player.seat):
        raise Refusal("no_such_player", f"{player} cannot be voted away")
    sitting.say(lang.Dismiss(player.seat))


def play_on(sitting: Sitting) -> None:
    sitting.seat.require_chair()
    _require_absences(sitting, "be left out")
    sitting.roll_call.play_on()


def wait_longer(sitting: Sitting) -> None:
    sitting.seat.require_chair()
    sitting.roll_call.wait_longer()


def follow(sitting: Sitting, person: Player) -> None:
    if chair := sitting.seat.chair:
        chair.admissions.follows = person.seat


def begin(sitting: Sitting) -> Wish:
    return sitting.seat.require_chair().propose(sitting.applications.with_those_here())


def _require_absences(sitting: Sitting, act: str) -> None:
    if not sitting.seat.referee.attempts:
        raise Refusal("not_now", f"nobody can {act} at a table of protocol version 1")
