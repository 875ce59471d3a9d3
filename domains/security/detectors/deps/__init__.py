"""The `deps` detector: the packages that lockfiles pin, against known advisories."""
