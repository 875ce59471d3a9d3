"""Judge a change: what it introduces or makes worse, by the policy of its base."""
