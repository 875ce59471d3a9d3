"""The modules that exist only in the IR."""

MARKUP = "jsx"
DIRECTIVES = "directive"
