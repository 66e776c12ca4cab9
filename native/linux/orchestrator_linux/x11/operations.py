"""The protocol's operations that need only the display."""

import contextlib
import itertools
import os
from collections.abc import Iterator
from typing import Any

from ..protocol import NEVER, Deadline, HelperError, Json, Operation, Rect
from . import clipboard, foreground, keyboard, manage, pointer, windows
from .capture import Camera
from .display import Display, sync
from .journal import Journal
from .recipient import Recipient
from .user import FocusGuard, UserWatch


class X11Operations:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._guard = FocusGuard(display)
        self._loans: dict[int, contextlib.ExitStack] = {}
        # A restarted helper must not take an earlier one's number for one of its own.
        self._loan_numbers = itertools.count(os.getpid() << 24)
        self._pretending: set[str] = set()
        self._typing: list[Json] = []
        self._repaired = False

    def table(self) -> dict[str, Operation]:
        user = UserWatch()
        return {
            "windows": self._windows,
            "user": lambda *_: user.sample(),
            "guardFocus": lambda request, _: self._guard.guard(request),
            "setWindow": self._set_window,
            "pretendFocus": self._pretend_focus,
            "keys": self._keys,
            "pointer": self._pointer,
            "borrowForeground": self._borrow_foreground,
            "borrowClipboard": self._borrow_clipboard,
            "giveBack": self._give_back,
            "readClipboard": self._read_clipboard,
            "writeClipboard": self._write_clipboard,
            "capture": Camera(self._display).capture,
        }

    def repair_once(self) -> None:
        if not self._repaired:
            with contextlib.suppress(HelperError), self._display.held() as connection:
                keyboard.repair(connection)
                self._repaired = True

    def give_everything_back(self) -> None:
        for number in sorted(self._loans, reverse=True):
            self._give_back({"loan": number}, Deadline(0))
        if self._typing:
            # The burst undoes its own changes as it ends; one that is stuck is undone from its journal.
            NEVER.within(0.3).poll(lambda: not self._typing)
            for _ in self._typing:
                with self._display.held() as connection:
                    Journal(connection, "keyboard").undo()
        for window_id in list(self._pretending):
            with contextlib.suppress(HelperError), self._recipient({"window": window_id}) as (connection, recipient):
                assert recipient
                recipient.pretend_focus(False)
                sync(connection)

    def _windows(self, *_: object) -> Json:
        with self._display.held() as connection:
            size = connection.screen().root.get_geometry()
            screen = Rect(0, 0, size.width, size.height)
            return {"windows": windows.describe_all(connection), "screen": screen.to_json()}

    def _set_window(self, request: Json, _: Deadline) -> Json:
        with self._display.held() as connection:
            manage.set_window(connection, windows.find(connection, request["window"]), request)
        return {}

    def _pretend_focus(self, request: Json, deadline: Deadline) -> Json:
        """The pretence outlasts the action: ending it would close the editors and lists that the next one needs."""
        with self._recipient(request) as (connection, recipient):
            assert recipient
            if not recipient.has_real_focus():
                self._pretending &= {window.id for window in windows.list_all(connection)}
                self._pretending.add(recipient.window.id)
                recipient.pretend_focus(True)
                recipient.await_read(deadline)
        return {}

    def _keys(self, request: Json, deadline: Deadline) -> Json:
        self._typing.append(request)
        try:
            with self._recipient(request) as (connection, recipient):
                keyboard.Keyboard(connection, recipient, request["foreground"], deadline).press(request["strokes"])
        finally:
            self._typing.remove(request)
        return {}

    def _pointer(self, request: Json, deadline: Deadline) -> Json:
        with self._recipient(request) as (connection, recipient):
            if recipient and not request["foreground"]:
                pointer.send(connection, recipient, request, deadline)
            else:
                pointer.fake(connection, recipient, request, deadline)
        return {}

    def _borrow_foreground(self, request: Json, deadline: Deadline) -> Json:
        self._guard.stand_down()
        return self._lend(foreground.borrow(self._display, request.get("window"), request["keep"], deadline))

    def _borrow_clipboard(self, request: Json, deadline: Deadline) -> Json:
        return self._lend(clipboard.borrow(self._display, request["text"], request["readerPid"], deadline))

    def _lend(self, loan: contextlib.ExitStack) -> Json:
        number = next(self._loan_numbers)
        self._loans[number] = loan
        return {"loan": number}

    def _give_back(self, request: Json, _: Deadline) -> Json:
        if loan := self._loans.pop(request["loan"], None):
            loan.close()
        return {}

    def _read_clipboard(self, _: Json, deadline: Deadline) -> Json:
        with self._display.held() as connection:
            return {"text": clipboard.read_text(connection, deadline)}

    def _write_clipboard(self, request: Json, deadline: Deadline) -> Json:
        with self._display.held():
            clipboard.write_text(request["text"], deadline)
        return {}

    @contextlib.contextmanager
    def _recipient(self, request: Json) -> Iterator[tuple[Any, Recipient | None]]:
        with self._display.held() as connection:
            window = windows.find(connection, request["window"]) if "window" in request else None
            if window and request.get("foreground") is False:
                self._guard.expect_theft(window.xid)
            yield connection, Recipient(connection, window) if window else None
