"""`audit-bench`: the commands and their arguments."""

from contract.console import new_app

app = new_app("audit-bench", "Measure what the gate catches.")
