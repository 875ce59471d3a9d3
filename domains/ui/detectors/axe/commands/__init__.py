"""The sub-commands of `audit-gate` that the detector supplies."""
