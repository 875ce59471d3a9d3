"""Scan many repositories, and roll their results up."""
