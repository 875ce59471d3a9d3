"""The bench's results, laid out for people."""
