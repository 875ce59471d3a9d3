"""Time the gate beside its peers."""
