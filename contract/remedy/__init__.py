"""From findings to a reviewed fix: plans, their execution, and review passes."""
