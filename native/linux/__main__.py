"""Lets Python run this folder: as the helper, as a private `desktop`, or as the holder of the `clipboard`."""

import sys

if sys.argv[1:2] == ["desktop"]:
    from orchestrator_linux.private_desktop import keep_desktop

    sys.exit(keep_desktop(sys.argv[2:]))
elif sys.argv[1:] == ["clipboard"]:
    from orchestrator_linux.x11.clipboard_holder import hold

    hold()
else:
    from orchestrator_linux.server import serve

    serve()
