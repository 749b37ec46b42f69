"""Play recorded games of Barsoomite Go among four in-memory peers, and print what came of each call.

FILE holds one game a line, as JSON:

    {"calls": [{"call": "begin"}, {"seat": "red", "call": "game.move", "args": [2, 6, 2, 0]}]}

"begin" makes every seat ready. Each game is printed on a line, with its `scores`, and each call with the broadcasts
that it caused (`sent`) or the code that refused it (`error`). Whatever the file says of these three is ignored.
"""

import argparse
import json
import sys
from functools import partial
from pathlib import Path
from typing import Any

from mentalcards.errors import MentalCardsError, Refusal
from mentalcards.games.barsoom import COLOURS, Barsoom, make_call
from mentalcards.testing import MemoryTable


def replay(game: object) -> dict[str, Any]:
    if not isinstance(game, dict) or not isinstance(game.get("calls"), list):
        raise ValueError('a game is an object with a list of "calls"')
    table = MemoryTable(Barsoom(), COLOURS, deals=1)
    calls = []
    for number, call in enumerate(game["calls"], 1):
        try:
            calls.append(replay_call(table, call))
        except ValueError as error:
            raise ValueError(f"call {number}: {error}") from None
    view = table.view(COLOURS[0])
    scores = {str(seat): n for seat, n in view.standings.items()} if table.finished else view.display.scene["scores"]
    return {**game, "calls": calls, "scores": scores}


def replay_call(table: MemoryTable, call: object) -> dict[str, Any]:
    if not isinstance(call, dict) or not isinstance(call.get("call"), str):
        raise ValueError('a call is an object with a name under "call"')
    name, seats, args = call["call"], [call.get("seat", "")], call.get("args", [])
    if name == "begin":
        name, seats, args = "volity.ready", list(COLOURS), []
    if seats[0] not in COLOURS:
        raise ValueError(f'"seat" must be one of {", ".join(COLOURS)}')
    if not isinstance(args, list):
        raise ValueError('"args" must be a list')
    given = {key: value for key, value in call.items() if key not in ("sent", "error")}
    heard = len(table.announcements(COLOURS[0]))
    try:
        for seat in seats:
            make_call(partial(table.play, seat), table.view(seat), name, args)
    except Refusal as refusal:
        return {**given, "error": refusal.code}
    news = table.announcements(COLOURS[0])[heard:]
    return {**given, "sent": [each.data["broadcast"] for each in news if "broadcast" in each.data]}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", metavar="FILE", type=Path)
    path = parser.parse_args().file
    try:
        lines = path.read_bytes().splitlines()
    except OSError as error:
        print(f"error: cannot read {path}: {error.strerror}", file=sys.stderr)
        return 2
    status = 0
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            print(json.dumps(replay(_parse(line)), separators=(",", ":")), flush=True)
        except (ValueError, MentalCardsError) as error:
            print(f"error: {path}, line {number}: {error}", file=sys.stderr)
            status = 2
    return status


def _parse(line: bytes) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"not JSON: {error}") from None


if __name__ == "__main__":
    sys.exit(main())
