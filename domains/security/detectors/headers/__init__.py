"""The headers that protect a site in the browser."""
