"""Bands 1 and 2: scopes, the hunter, the ensemble and the judge."""
