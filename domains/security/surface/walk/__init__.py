"""Follow one request through its guards and its handler, noting what is proved where."""
