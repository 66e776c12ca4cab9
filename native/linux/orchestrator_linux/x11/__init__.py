"""Windows, input and pixels on an X11 display."""
