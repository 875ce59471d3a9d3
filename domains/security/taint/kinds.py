"""Kinds of sink as bits, so that cleaning a value for one kind leaves it harmful to the others.

A kind has one facet for each independent way to attack it. A path can climb out with `..` or start
afresh with `/`; a check that stops only one of those cleans only that facet.
"""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from domains.security.taint.schema import Label, ModelFile
from domains.security.taint.taints import ASSURANCES, Taint, Taints
from domains.security.taint.values import Value, map_taints

# Each unresolved call on a path multiplies the finding's confidence by this.
GUESS_FACTOR = 0.8


class Interest(NamedTuple):
    """A rule's wish to hear of a label at a kind of sink, if it bears `marks` and took few enough guesses."""

    kind: str
    label: str
    most_guesses: int
    marks: tuple[str, ...] = ()


class Kinds:
    def __init__(self, files: Iterable[ModelFile], interests: Iterable[Interest]) -> None:
        self.masks: dict[str, int] = {}
        self.sinks: set[str] = set()
        self.wrapped: dict[str, str] = {}
        self._labels: dict[str, Label] = {}
        self._harmless_without: list[tuple[int, frozenset[str]]] = []
        self._bits = ASSURANCES.bit_length()
        self._assurances = [1 << bit for bit in range(self._bits) if 1 << bit & ASSURANCES]
        for file in files:
            self._declare(file)
        self.injection = self.masks["injection"]
        # For each kind and label that some rule pairs, the marks that the taint must bear.
        self.wanted: dict[tuple[str, str], int] = {}
        self._harms: dict[str, int] = {}
        self._most_guesses: dict[str, int] = {}
        for kind, label, most_guesses, marks in interests:
            self.wanted[kind, label] = self.wanted.get((kind, label), -1) & self.mask(marks)
            self._harms[label] = self._harms.get(label, 0) | self.masks.get(kind, 0)
            self._most_guesses[label] = max(self._most_guesses.get(label, 0), most_guesses)

    def mask(self, names: Iterable[str]) -> int:
        mask = 0
        for name in names:
            mask |= self.masks[name]
        return mask

    def harms(self, label: str) -> int:
        """The facets that a fresh taint of this label can harm."""
        return self._harms.get(label, 0)

    def safe_without(self, characters: frozenset[str]) -> int:
        """The facets that a text cannot harm if it has none of these characters."""
        facets = (facet for facet, needed in self._harmless_without if needed <= characters)
        return functools.reduce(int.__or__, facets, 0)

    def cleaned(self, value: Value, cleans: int, marks: int = 0) -> Value:
        return map_taints(value, lambda taint: taint.with_live(taint.live & ~cleans | marks))

    def guessed(self, taints: Taints) -> Taints:
        """The taints after one more guess, less those that no rule would report any more."""
        return tuple(filter(self.is_reportable, map(Taint.guessed, taints)))

    def note_for(self, label: str) -> str:
        return self._labels[label].note if label in self._labels else label

    def is_attack(self, taint: Taint) -> bool:
        label = self._labels.get(taint.label)
        return label is not None and taint.guesses <= label.attack_up_to and taint.live & self.injection != 0

    def is_reportable(self, taint: Taint) -> bool:
        return taint.guesses <= self._most_guesses[taint.label] and taint.live & self._harms[taint.label] != 0

    def _declare(self, file: ModelFile) -> None:
        for kind, facets in file.kinds.items():
            self.sinks.add(kind)
            self._declare_kind(kind, facets or {"any": []})
        self.wrapped |= file.wrapped
        self._labels |= file.labels
        for mark in file.marks:
            self.masks[mark] = self._new_bit()
        for mark in file.assurances:
            self.masks[mark] = self._assurances.pop() if self._assurances else self._new_bit()
        for group, members in file.groups.items():
            self.masks[group] = self.masks.get(group, 0) | self.mask(members)

    def _declare_kind(self, kind: str, facets: Mapping[str, list[str]]) -> None:
        for facet, alternatives in facets.items():
            bit = self.masks[f"{kind}.{facet}"] = self._new_bit()
            self.masks[kind] = self.masks.get(kind, 0) | bit
            self._harmless_without += [(bit, frozenset(characters)) for characters in alternatives]

    def _new_bit(self) -> int:
        self._bits += 1
        return 1 << self._bits
