"""Find where GitHub Actions runs text or code that an outsider wrote."""
