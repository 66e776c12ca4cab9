"""Owns the clipboard, which on X11 lasts only as long as some process does. It ends when the user next copies.

Its input gives what to lend and what to keep. It serves the first until its input ends, however that comes about,
and then the second. It writes a byte when it owns the clipboard, and one each time that the reader takes the loan.
"""

import contextlib
import marshal
import os
import select
import sys
from typing import Any

from Xlib import X, Xatom, error
from Xlib.protocol import event

from ..protocol import Deadline
from . import windows
from .clipboard import TEXT_FORMATS, Contents
from .display import connect, events, hidden_window, server_time, sync

_PIECE = 60_000


def hold() -> None:
    lent, kept, reader_pid = marshal.load(sys.stdin.buffer)
    connection = connect()
    with contextlib.suppress(error.ConnectionClosedError):
        if lent and not _Owner(connection, lent).serve(reader_pid):
            return
        owner = _Owner(connection, kept)
        os.close(1)
        if kept:
            owner.serve(None)


def _report() -> None:
    with contextlib.suppress(OSError):
        os.write(1, b".")


class _Owner:
    def __init__(self, connection: Any, contents: Contents) -> None:
        self._connection = connection
        self._contents = contents
        self._since = server_time(connection)
        self._window = hidden_window(connection)
        self._window.set_selection_owner(connection.get_atom("CLIPBOARD"), self._since)
        sync(connection)
        _report()

    def serve(self, reader_pid: int | None) -> bool:
        """False once another program owns the clipboard; true when a loan is over."""
        connection = self._connection
        while True:
            for request in events(connection, Deadline(0)):
                if request.type == X.SelectionClear and request.window == self._window:
                    return False
                if request.type == X.SelectionRequest:
                    reader = None if reader_pid is None else windows.pid_of(connection, request.requestor.id)
                    if self._answer(request) in TEXT_FORMATS and reader is not None and reader_pid in (0, reader):
                        _report()
            if sys.stdin in select.select([connection] + ([] if reader_pid is None else [sys.stdin]), [], [])[0]:
                return True

    def _answer(self, request: Any) -> str:
        connection = self._connection
        name, slot = connection.get_atom_name(request.target), request.property or request.target
        if name == "TARGETS":
            offered = [connection.get_atom(name) for name in ("TARGETS", "TIMESTAMP", *self._contents)]
            request.requestor.change_property(slot, Xatom.ATOM, 32, offered)
        elif name == "TIMESTAMP":
            request.requestor.change_property(slot, Xatom.INTEGER, 32, [self._since])
        elif name in self._contents:
            kind, bits, items = self._contents[name]
            # One request holds only so much, but a property can be built from many.
            for start in range(0, max(len(items), 1), _PIECE):
                mode = X.PropModeAppend if start else X.PropModeReplace
                request.requestor.change_property(
                    slot, connection.get_atom(kind), bits, items[start : start + _PIECE], mode
                )
                connection.flush()
        else:
            slot = X.NONE
        fields = {part: getattr(request, part) for part in ("time", "requestor", "selection", "target")}
        request.requestor.send_event(event.SelectionNotify(property=slot, **fields))
        sync(connection)
        return str(name)
