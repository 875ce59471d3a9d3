"""Mark each start tag of a page with its number, so that an element in the browser leads back to its line."""

from html.parser import HTMLParser

from contract.finding import Place
from contract.lines import Lines

MARK = "data-audit-tag"


class MarkedPage(HTMLParser):
    def __init__(self, path: str, text: str) -> None:
        super().__init__()
        self._path, self._text = path, text
        self._name_ends: list[tuple[int, int]] = []
        self.places: list[Place] = []
        self.feed(text)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        line, column = self.getpos()
        *earlier, last = (self.get_starttag_text() or "").split("\n")
        end_column = len(last) + (0 if earlier else column) + 1
        self.places.append(Place(self._path, line, column + 1, line + len(earlier), end_column))
        self._name_ends.append((line, column + len(tag) + 1))

    @property
    def marked(self) -> str:
        starts = Lines(self._path, self._text).starts
        pieces, done = [], 0
        for number, (line_number, column) in enumerate(self._name_ends):
            offset = starts[line_number - 1] + column
            pieces += [self._text[done:offset], f' {MARK}="{number}"']
            done = offset
        return "".join([*pieces, self._text[done:]])
