from pathlib import Path


class DiskStorage:
    def __init__(self, root):
        self.root = Path(root)

    def locate(self, name):
        return self.root / name

    def store(self, name, content):
        self.locate(name).write_bytes(content)
