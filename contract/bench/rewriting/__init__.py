"""Edits that change how code looks and not what it does."""
