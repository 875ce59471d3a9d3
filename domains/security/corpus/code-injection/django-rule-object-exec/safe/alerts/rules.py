class Rule:
    def __init__(self, threshold):
        self.source = f"outcome = reading > {threshold}"

    def fires(self, reading):
        scope = {"reading": reading}
        exec(self.source, scope)
        return scope["outcome"]
