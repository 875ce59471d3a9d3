"""One folder for each language: its lowering and its rules for imports."""
