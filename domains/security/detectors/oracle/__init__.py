"""The `oracle` detector: flaws of access control, judged from the attack surface."""
