"""Ask a model what markup means to a person."""
