"""`audit-gate init`: set the gate up in a repository."""
