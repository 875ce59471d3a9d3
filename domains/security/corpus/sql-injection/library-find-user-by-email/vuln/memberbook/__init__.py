from .directory import find_member

__all__ = ["find_member"]
