"""Notice edits outside the scopes that tasks hold."""

import os
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from contract.remedy.scopes import within
from contract.remedy.worktree import SECONDS_TO_SETTLE, Signature, Worktree, signature


class Watch:
    def __init__(self, worktree: Worktree) -> None:
        self._worktree = worktree
        self.dirty: list[str] = []
        self._known = self._outside(())

    def strays(self, held: Sequence[str]) -> list[str]:
        """What has been edited since the last look."""
        earlier, self._known = self._known, self._outside(held)
        if earlier != self._known:
            # Many tools save through a temporary file beside the real one, and that is no stray.
            time.sleep(SECONDS_TO_SETTLE)
            self._known = self._outside(held)
        return sorted({path for path, _ in earlier.items() ^ self._known.items()})

    def excuse(self, files: Iterable[Path]) -> None:
        """These were written by the run itself."""
        paths = [os.path.relpath(file, self._worktree.root) for file in files]
        dirty = self._worktree.dirty()
        for path in paths:
            self._known.pop(path, None)
            if path in dirty:
                self._known[path] = signature(self._worktree.root / path)

    def _outside(self, held: Sequence[str]) -> dict[str, Signature]:
        self.dirty = self._worktree.dirty()
        outside = set(self.dirty).difference(within(self.dirty, held))
        return {path: signature(self._worktree.root / path) for path in outside}
