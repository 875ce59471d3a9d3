"""The standing bench: what the gate catches on a corpus of vulnerable and safe twins."""
