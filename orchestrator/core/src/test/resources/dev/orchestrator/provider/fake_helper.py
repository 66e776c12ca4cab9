"""A helper that misbehaves on request: fake_helper.py LOG MANNER.

The handle of a read, or the text of a write, says what to do with that call.
"""

import json
import os
import signal
import sys
from pathlib import Path

LOG = Path(sys.argv[1])
MANNER = sys.argv[2]


def note(event: str) -> None:
    with LOG.open("a") as log:
        log.write(event + "\n")


def answer(number: int, **members: object) -> None:
    print(json.dumps({**members, "id": number}), flush=True)


def obey(number: int, order: str, held: list[int]) -> None:
    first_time = LOG.read_text().splitlines().count(order) == 1
    if order == "crash" or (order == "crash once" and first_time):
        sys.exit("the fake crashed")
    elif order == "hang":
        os.kill(os.getpid(), signal.SIGSTOP)
    elif order == "hold":
        held.append(number)
    elif order == "garbage":
        print("Gtk-WARNING: not JSON", flush=True)
    elif order == "neither":
        answer(number)
    elif order in ("fail unsent", "fail sent"):
        error = {"code": "stale_ref", "message": "Gone.", "sent": order == "fail sent"}
        answer(number, error=error)
    else:
        while order == "release" and held:
            answer(held.pop(), result={"text": "hold"})
        answer(number, result={"text": order})


def main() -> None:
    note(f"start {os.getpid()}")
    if MANNER == "broken":
        sys.exit("Traceback (most recent call last):\nNo module named 'dbus'")
    held: list[int] = []
    for line in sys.stdin:
        request = json.loads(line)
        if request["op"] == "hello":
            handshake = {
                "protocolVersion": 99 if MANNER == "newer" else 1,
                "platform": "linux",
                "provider": MANNER,
                "runtime": "python",
                "operations": ["hello", "ping", "readText", "writeClipboard"],
            }
            answer(request["id"], result=handshake)
        elif request["op"] == "ping":
            note("ping")
            answer(request["id"], result={})
        else:
            args = request["args"]
            order = args.get("handle") or args.get("text") or request["op"]
            note(order)
            obey(request["id"], order, held)
    note("end of input")
    if MANNER == "stubborn":
        signal.pause()


main()
