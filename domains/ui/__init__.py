"""Accessibility: hold web pages to WCAG 2.2 at levels A and AA."""
