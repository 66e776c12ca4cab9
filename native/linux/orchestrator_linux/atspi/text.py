"""An element's whole text. The protocol counts characters, whatever the toolkit counts."""

import re

from ..protocol import HelperError, Json
from . import calls
from .calls import Address, Method
from .scene import Scene
from .toolkits import GECKO, GTK4
from .vocabulary import DEFUNCT, MULTI_LINE, role_name, state_bits

_MOST_CHARACTERS = 32 << 20
_MASKS = set("●•∙✱")
_BY_LINE = 3
_PADDING = re.compile("(?<=[\U00010000-\U0010ffff])\ufeff")


def between(start: int, end: int) -> Method:
    return calls.method("Text", "GetText", "ii", start, end)


def are_masked(scene: Scene, entries: list[Address]) -> list[bool]:
    """A masked GTK 4 entry has the plain role and GetText gives its secret, but a line is given as it is drawn."""
    lines = scene.channel.ask_each(entries, calls.method("Text", "GetStringAtOffset", "iu", 0, _BY_LINE))
    return [_is_mask(scene, entry, line[0] if line else "") for entry, line in zip(entries, lines, strict=True)]


def _is_mask(scene: Scene, entry: Address, drawn: str) -> bool:
    if len(set(drawn)) != 1:
        return False
    # A program may choose any character for its mask.
    return drawn[0] in _MASKS or scene.channel.ask(entry, between(0, len(drawn))) != drawn


def read(scene: Scene, element: Address, tries: int = 3) -> Json:
    channel = scene.channel
    words, role, interfaces = channel.gather([(element, ask) for ask in (calls.STATE, calls.ROLE, calls.INTERFACES)])
    state = state_bits(words)
    if state & DEFUNCT:
        raise HelperError("stale_ref", "The element no longer exists.")
    if calls.interface("Text") not in (interfaces or ()):
        return {}
    maskable = scene.toolkit is GTK4 and not state & MULTI_LINE
    if role_name(role) == "password_text" or (maskable and are_masked(scene, [element])[0]):
        return {"secret": True}
    asks = (calls.CHARACTER_COUNT, calls.get("Text", "CaretOffset"), calls.method("Text", "GetNSelections"))
    count, caret, selections = channel.gather([(element, ask) for ask in asks])
    if count is not None and count > _MOST_CHARACTERS:
        raise HelperError("action_not_supported", f"The text has {count} characters; {_MOST_CHARACTERS} can be read.")
    content = "" if count == 0 else count and channel.ask(element, between(0, count))
    if count and not content and tries > 1:
        # The text may have become shorter between the two calls.
        return read(scene, element, tries - 1)
    if content is None or (count and not content):
        return {}
    content = unpadded(scene, content)
    selection = channel.ask(element, calls.method("Text", "GetSelection", "i", 0)) if selections else None
    if not selection or selection[0] == selection[1]:
        selection = [caret if caret is not None and caret >= 0 else count] * 2
    start, end = sorted(_to_characters(scene, content, int(offset)) for offset in selection)
    return {"text": content, "selectionStart": start, "selectionEnd": end}


def unpadded(scene: Scene, content: str) -> str:
    """Firefox keeps its offsets in step by padding each character beyond U+FFFF."""
    return _PADDING.sub("", content) if scene.toolkit is GECKO else content


def units(scene: Scene, content: str) -> int:
    """The length of `content` in the toolkit's offsets."""
    return len(content.encode("utf-16-le")) // 2 if scene.toolkit.utf16_offsets else len(content)


def _to_characters(scene: Scene, content: str, offset: int) -> int:
    if not scene.toolkit.utf16_offsets:
        return min(offset, len(content))
    return len(content.encode("utf-16-le")[: offset * 2].decode("utf-16-le", "ignore"))
