"""A benchmark of the push hook, made of real fixes and ordinary commits."""
