"""The audit domains, one folder each."""
