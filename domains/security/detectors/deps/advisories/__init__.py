"""OSV advisories: fetched, stored, and compared with versions."""
