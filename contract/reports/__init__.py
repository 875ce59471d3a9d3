"""A scan's result in each of its forms, and the catalogue of rules."""
