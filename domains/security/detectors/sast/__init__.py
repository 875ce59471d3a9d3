"""Flaws that the flow of values shows: injection, unsafe parsing, weak cryptography, unsafe settings."""
