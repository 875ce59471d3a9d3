"""The commands that come with the `deps` detector."""
