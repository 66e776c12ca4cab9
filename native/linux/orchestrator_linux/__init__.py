"""The Linux helper: it makes the OS calls that Java asks for, and reports what it saw."""
