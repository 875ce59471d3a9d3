from .strings import leading_string

__all__ = ["leading_string"]
