"""The shell that every audit domain shares."""
