"""Serve coding agents, through their hooks and over the Model Context Protocol."""
