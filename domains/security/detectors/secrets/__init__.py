"""Credentials and keys that are written into the project."""
