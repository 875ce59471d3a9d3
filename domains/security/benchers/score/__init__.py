"""How well the score tells vulnerable code from fixed code."""
