"""Group the things that share a key, directly or through others."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def linked_groups(
    items: Sequence[Item], keys_of: Callable[[Item], Iterable[Hashable]]
) -> Iterator[list[Item]]:
    """The groups, and the items of each, keep the order of `items`."""
    holders = defaultdict(list)
    for index, item in enumerate(items):
        for key in keys_of(item):
            holders[key].append(index)
    ungrouped = set(range(len(items)))
    for first in range(len(items)):
        group, waiting = [], [first]
        while waiting:
            if (index := waiting.pop()) in ungrouped:
                ungrouped.remove(index)
                group.append(index)
                for key in keys_of(items[index]):
                    waiting += holders.pop(key, ())
        if group:
            yield [items[index] for index in sorted(group)]
