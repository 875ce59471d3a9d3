"""A bounded, read-only review of a change."""
