"""Report what Reason Guard makes of a session."""
