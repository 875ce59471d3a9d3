"""Decide which files a scan sees, and what each of them is."""
