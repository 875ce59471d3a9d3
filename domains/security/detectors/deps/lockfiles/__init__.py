"""Read what a project installs, with one module for each format."""
