"""The attack surface: each route, the guards that protect it and the sensitive operations that it reaches.

`survey.surface_of` gives it as objects, and `listing.describe` as plain data.
"""
