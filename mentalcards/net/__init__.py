"""Links, invites, forwarding, the journal and the relay.

`node`, `rollcall`, `door` and `frames` decide what to do and touch no socket, clock or file.
The rest carry it out on trio.
"""
