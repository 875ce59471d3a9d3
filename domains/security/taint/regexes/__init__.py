"""Answer questions about a regular expression without ever running it."""

from domains.security.taint.regexes.ambiguity import backtracks_badly
from domains.security.taint.regexes.characters import characters_admitted, characters_removed

__all__ = ["backtracks_badly", "characters_admitted", "characters_removed"]
