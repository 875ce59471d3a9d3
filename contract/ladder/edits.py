"""What a change did to some files, so that the judge can tell an old flaw from a new one."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from contract.ladder.source import Source, legible
from contract.scan.masking import Mask

MAX_LENGTH = 16_000


@dataclass(frozen=True)
class Edits:
    source: Source
    base_mask: Mask
    """A removed line may hold a secret that is nowhere in the code any more."""
    searched_in_base: Collection[str]

    def show(self, paths: Iterable[str]) -> str:
        """Empty unless all can be shown, since a part could make a new flaw look old."""
        shown = []
        for path in dict.fromkeys(paths):
            edits = self.source.focus.edits(path)
            may_remove_secret = any(edit.removed for edit in edits) and path not in self.searched_in_base
            if may_remove_secret or (edits and path not in self.source.paths):
                return ""
            for edit in edits:
                shown.append(f"File {self.source.quoted(path)}, at line {min(edit.touched, default=1)}")
                shown += (f"- {self._removed(path, number)}" for number in edit.removed)
                shown += (line for n in edit.added for line in self.source.numbered(path, n, n))
        text = self.base_mask.hide("\n".join(shown))
        return text if len(text) <= MAX_LENGTH else ""

    def _removed(self, path: str, number: int) -> str:
        return legible(self.source.hide(self.base_mask.line(path, number) or ""))
