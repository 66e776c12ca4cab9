"""A window that input is meant for: how to send it events, and how to know that it has read them."""

import itertools
import time
from typing import Any

from Xlib import X, error
from Xlib.protocol import event

from ..protocol import Deadline, HelperError
from . import windows
from .display import ask_property, events, property_value, sync
from .windows import Window

# What a window that answers no ping is given to read its events.
_BLIND_SECONDS = 0.06
_pings = itertools.count(1)


class Recipient:
    def __init__(self, connection: Any, window: Window) -> None:
        self._connection = connection
        self.window = window

    def send(self, xid: int, kind: Any, **fields: int) -> None:
        """Sends a key or pointer event, which the server hands to the window's owner alone."""
        root = self._connection.screen().root
        message = kind(root=root, window=xid, child=X.NONE, **fields)
        self._connection.send_event(xid, message, event_mask=0)

    def has_real_focus(self) -> bool:
        return windows.active_window(self._connection) == self.window.xid

    def pretend_focus(self, focused: bool) -> None:
        """Toolkits drop keys for a window that they think unfocused, and activate one that is clicked."""
        if not self.has_real_focus():
            kind = event.FocusIn if focused else event.FocusOut
            xid = self.window.xid
            self._connection.send_event(xid, kind(window=xid, mode=X.NotifyNormal, detail=X.NotifyNonlinear))
            self._connection.flush()

    def pointer_window(self, x: int, y: int) -> tuple[int, int, int]:
        """The window under a point of the screen, were nothing covering this one, and the point within it."""
        popups = windows.popups(self._connection, self.window)
        top = next((popup for popup in reversed(popups) if popup.bounds.contains(x, y)), self.window)
        return top.xid, x - top.bounds.x, y - top.bounds.y

    def await_read(self, deadline: Deadline) -> None:
        """Returns once the application has read all that was sent, or its window has closed."""
        connection, xid = self._connection, self.window.xid
        ping = connection.get_atom("_NET_WM_PING")
        if ping not in list(self._property(xid, "WM_PROTOCOLS")):
            time.sleep(_BLIND_SECONDS)
            return
        root, own = connection.screen().root, connection.create_resource_object("window", xid)
        # Qt sends its answer under the first mask, and other toolkits under the second.
        root.change_attributes(event_mask=X.StructureNotifyMask | X.SubstructureNotifyMask)
        own.change_attributes(event_mask=X.StructureNotifyMask)
        try:
            # The stamp stays 0, since Qt takes it for the time of the user's last input.
            tag = next(_pings)
            data = (32, [ping, X.CurrentTime, xid, tag, 0])
            own.send_event(event.ClientMessage(window=xid, client_type=connection.get_atom("WM_PROTOCOLS"), data=data))
            own.get_geometry()
            for answer in events(connection, deadline):
                if answer.type == X.DestroyNotify and answer.window.id == xid:
                    return
                if answer.type == X.ClientMessage and list(answer.data[1][:4]) == data[1][:4]:
                    return
            raise HelperError("app_unresponsive", "The application has not read its input.")
        except error.XError:
            return
        finally:
            root.change_attributes(event_mask=X.NoEventMask)
            own.change_attributes(event_mask=X.NoEventMask)
            sync(connection)

    def _property(self, xid: int, name: str) -> Any:
        try:
            return property_value(ask_property(self._connection, xid, name))
        except error.XError:
            return b""
