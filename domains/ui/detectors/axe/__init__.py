"""Run axe-core on each page."""
