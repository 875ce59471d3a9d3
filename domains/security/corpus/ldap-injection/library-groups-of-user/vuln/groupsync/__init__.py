from .groups import groups_of

__all__ = ["groups_of"]
