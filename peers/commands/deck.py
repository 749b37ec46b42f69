"""`mentalcards deck FILE`: show how a deck file is read."""

import argparse
import json
import sys

from peers.decks import read_deck


def run(args: argparse.Namespace) -> int:
    deck = read_deck(args.file)
    for note in deck.notes:
        print(note, file=sys.stderr)
    if args.json:
        print(json.dumps({"main": deck.main, "side": deck.side}))
        return 0
    listing = f"{_section('Deck', deck.main)}\n\n{_section('Sideboard', deck.side)}"
    # A redirected stream on Windows may have no way to write a name.
    encoding = sys.stdout.encoding or "utf-8"
    print(listing.encode(encoding, "backslashreplace").decode(encoding))
    return 0


def _section(title: str, cards: dict[str, int]) -> str:
    return "\n".join([f"{title} ({sum(cards.values())})", *(f"{count} {name}" for name, count in cards.items())])
