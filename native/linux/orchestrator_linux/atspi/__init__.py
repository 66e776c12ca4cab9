"""Reading and operating applications through AT-SPI, with pipelined D-Bus calls."""
