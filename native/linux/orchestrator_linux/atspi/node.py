"""One element while it is being read."""

from __future__ import annotations

from typing import Literal

from ..protocol import Json, Rect
from .calls import Address, to_handle

# Where an element is: on screen, scrolled out, or inside a closed menu.
Place = Literal["shown", "offscreen", "folded"]


class Node:
    __slots__ = (
        "address",
        "clip",
        "clips",
        "extents",
        "facts",
        "handle",
        "name",
        "parent",
        "place",
        "role",
        "scrolls",
        "state",
    )

    def __init__(self, address: Address, parent: Node | None = None, handle: str = "", **facts: int) -> None:
        self.address = address
        self.handle = handle or to_handle(address)
        self.parent = parent
        self.state = 0
        self.role = "unknown"
        self.name = ""
        self.extents: Rect | None = None
        self.place: Place = "shown"
        # The area through which its children can be seen, and whether they can be scrolled into it.
        self.clip: Rect | None = None
        self.clips = False
        self.scrolls = False
        # The optional members of the protocol's node.
        self.facts: Json = dict(facts)

    def count(self, fact: str, more: int = 1) -> None:
        if more:
            self.facts[fact] = self.facts.get(fact, 0) + more
