"""Source code of every language as one intermediate representation, with names resolved."""
