"""The smallest of the page's downloads: our own code, and an author's games."""

from collections.abc import Mapping
from typing import Final

from peers.page.build.tools import pack
from peers.page.build.wheels import wheel_files

# The way to a seat at poker. Importing does a little arithmetic on the curve, whose results are not kept.
_REHEARSAL: Final = b"""
import sys, types, js
sys.modules["browser"] = types.SimpleNamespace(curve=lambda *_: js.Uint8Array.new(65), sodium=None)
import peers.page.inside.bridge, mentalcards.games.poker.hands.hand
sys.modules["sitecustomize"] = None
"""


def peer(python: Mapping[str, bytes]) -> bytes:
    return pack({}, python, "peer.zip", {"rehearsal.py": _REHEARSAL, **wheel_files()})
