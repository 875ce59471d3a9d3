from ._probe import duration

__all__ = ["duration"]
