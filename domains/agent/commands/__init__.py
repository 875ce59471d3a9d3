"""The sub-commands of `audit-gate` that the domain supplies."""
