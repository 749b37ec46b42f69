"""Tags and pings, spelled inside chat so that a player without a gateway can still read them."""

import re
from typing import Final

import mentalcards as mc
from peers.gateway.wire import write

PINGS: Final = {"send-ping": "⟪ping⟫", "return-ping": "⟪pong⟫"}
_TAGGED: Final = re.compile(r"⟦([^⟧]*)⟧ (.*)", re.DOTALL)


def encode(text: str, tag: str) -> str:
    if "⟧" in tag:
        raise mc.Refusal("bad_request", "a tag cannot hold ⟧")
    # Text that looks like a tag or a ping gets an empty tag, and so stays text.
    return f"⟦{tag}⟧ {text}" if tag or text.startswith(("⟦", "⟪")) else text


def decode(chat: mc.Chat) -> str:
    """The line for the client."""
    pid = chat.player.seat + 1
    for verb, spelling in PINGS.items():
        if chat.private and chat.text == spelling:
            return write(verb, pid=pid)
    tagged = _TAGGED.fullmatch(chat.text)
    tag, text = tagged.groups() if tagged else ("", chat.text)
    return write("message", pid=pid, text=text, tag=tag or ("private" if chat.private else ""))
