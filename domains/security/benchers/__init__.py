"""Sub-commands of `audit-bench`: one folder each, with a `command.py`."""
