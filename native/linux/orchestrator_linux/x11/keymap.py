"""Finds the keycodes for the protocol's keys in the first layout."""

from collections.abc import Collection
from typing import Any, NamedTuple

from Xlib import XK, X

_NAMED = {
    **{"enter": "Return", "tab": "Tab", "escape": "Escape", "space": "space", "backspace": "BackSpace"},
    **{"delete": "Delete", "insert": "Insert", "home": "Home", "end": "End", "pageup": "Prior", "pagedown": "Next"},
    **{"up": "Up", "down": "Down", "left": "Left", "right": "Right", "menu": "Menu", "printscreen": "Print"},
    **{"pause": "Pause", "ctrl": "Control_L", "shift": "Shift_L", "alt": "Alt_L", "meta": "Super_L"},
}
_MASKS = {"shift": X.ShiftMask, "ctrl": X.ControlMask, "alt": X.Mod1Mask, "meta": X.Mod4Mask}
_UNICODE_KEYSYMS = 0x01000000


class Place(NamedTuple):
    keycode: int
    shifted: bool


def keysym(key: str) -> int:
    if len(key) > 1:
        return int(XK.string_to_keysym(_NAMED.get(key, key.upper())))
    return ord(key) if ord(key) < 0x100 else _UNICODE_KEYSYMS + ord(key)


def mask(modifiers: Collection[str]) -> int:
    return sum(_MASKS[name] for name in set(modifiers))


class Keymap:
    def __init__(self, connection: Any, borrowed_by_others: Collection[int]) -> None:
        info = connection.display.info
        rows = connection.get_keyboard_mapping(info.min_keycode, info.max_keycode - info.min_keycode + 1)
        keys = {code: row for code, row in enumerate(rows, info.min_keycode) if code not in borrowed_by_others}
        # Browsers derive a key's code from the keycode less 8, and drop a 0.
        self.spare = [code for code, row in keys.items() if not any(row) and code > 8]
        self.places: dict[int, Place] = {}
        for level in (0, 1):
            for code, row in keys.items():
                self.places.setdefault(row[level], Place(code, shifted=bool(level)))

    def modifier_keycode(self, name: str) -> int:
        # Layout options move these about, such as Control to the Caps Lock key, or leave only the right one.
        left = keysym(name)
        return (self.places.get(left) or self.places[left + 1]).keycode
