"""Ask a model for the flaws that no rule can decide."""
