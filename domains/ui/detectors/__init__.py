"""One folder for each detector."""
