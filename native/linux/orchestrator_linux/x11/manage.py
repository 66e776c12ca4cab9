"""Requests to the window manager."""

from typing import Any

from Xlib import X
from Xlib.protocol import event

from ..protocol import Json
from .display import server_time, sync
from .windows import Window

_FROM_PAGER = 2
_REMOVE, _ADD = 0, 1
_ICONIC = 3
# Static gravity, so that the position is the window's and not its frame's; then x, y, width and height are given.
_MOVE_AND_RESIZE = X.StaticGravity | 0xF << 8 | _FROM_PAGER << 12


def tell(connection: Any, xid: int, message: str, *values: int) -> None:
    data = [value & 0xFFFFFFFF for value in values] + [0] * (5 - len(values))
    request = event.ClientMessage(window=xid, client_type=connection.get_atom(message), data=(32, data))
    connection.screen().root.send_event(request, event_mask=X.SubstructureRedirectMask | X.SubstructureNotifyMask)
    sync(connection)


def activate(connection: Any, xid: int) -> None:
    tell(connection, xid, "_NET_ACTIVE_WINDOW", _FROM_PAGER, server_time(connection))


def put_on_top(connection: Any, xid: int) -> None:
    tell(connection, xid, "_NET_RESTACK_WINDOW", _FROM_PAGER, X.NONE, X.Above)


def set_window(connection: Any, window: Window, request: Json) -> None:
    state = request.get("state")
    if state == "closed":
        tell(connection, window.xid, "_NET_CLOSE_WINDOW", X.CurrentTime, _FROM_PAGER)
    elif state == "minimized":
        tell(connection, window.xid, "WM_CHANGE_STATE", _ICONIC)
    else:
        if state and "HIDDEN" in window.states:
            connection.create_resource_object("window", window.xid).map()
        both = [connection.get_atom("_NET_WM_STATE_MAXIMIZED_" + axis) for axis in ("VERT", "HORZ")]
        tell(connection, window.xid, "_NET_WM_STATE", _ADD if state == "maximized" else _REMOVE, *both, _FROM_PAGER)
        if bounds := request.get("bounds"):
            sides = (bounds[side] for side in ("x", "y", "width", "height"))
            tell(connection, window.xid, "_NET_MOVERESIZE_WINDOW", _MOVE_AND_RESIZE, *sides)
