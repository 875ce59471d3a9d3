"""Reason Guard: audit a coding agent's own account of its work."""
