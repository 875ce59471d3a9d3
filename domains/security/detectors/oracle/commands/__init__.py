"""The commands that come with the `oracle` detector."""
