"""What `orchestrator doctor` asks: each probe uses the thing that it reports on."""

from collections.abc import Callable

from .atspi.connections import ask_session_bus
from .atspi.registry import Registry
from .protocol import Deadline, HelperError, Json
from .x11 import windows
from .x11.display import Display, root_property

_SECONDS_EACH = 3


def run(display: Display, registry: Registry, deadline: Deadline) -> Json:
    def screen() -> tuple[str, str]:
        with display.held() as connection:
            size = connection.screen().root.get_geometry()
            count = len(windows.list_all(connection))
            return "ok", f"X11 {connection.get_display_name()} answers: {size.width}x{size.height}, {count} windows."

    def window_manager() -> tuple[str, str]:
        with display.held() as connection:
            if root_property(connection, "_NET_SUPPORTING_WM_CHECK"):
                return "ok", "A window manager lists the windows."
        return "warn", "No window manager runs, so windows cannot be focused or moved. Start one, such as openbox."

    def bus() -> tuple[str, str]:
        count = registry.count_applications(deadline.within(_SECONDS_EACH))
        return "ok", f"The registry answers: {count} applications publish a tree."

    def switch() -> tuple[str, str]:
        properties = "org.freedesktop.DBus.Properties"
        if ask_session_bus(deadline.within(_SECONDS_EACH), properties, "Get", "ss", "org.a11y.Status", "IsEnabled"):
            return "ok", "Accessibility is on for the desktop."
        return "warn", (
            "Accessibility is off for the desktop, so Qt programs and browsers publish no tree unless launchApp "
            "starts them. To turn it on: gsettings set org.gnome.desktop.interface toolkit-accessibility true"
        )

    probes = [_probe("display", screen)]
    if probes[-1]["status"] == "ok":
        probes.append(_probe("window manager", window_manager))
    probes.append(_probe("accessibility bus", bus))
    if probes[-1]["status"] == "ok":
        probes.append(_probe("accessibility switch", switch, failure="warn"))
    return {"probes": probes}


def _probe(label: str, check: Callable[[], tuple[str, str]], failure: str = "fail") -> Json:
    try:
        status, message = check()
    except HelperError as error:
        status, message = failure, f"{error} {error.hint or ''}".strip()
    return {"label": label, "status": status, "message": message}
