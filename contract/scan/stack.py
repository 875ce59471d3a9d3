"""Give deeply recursive work room for its frames."""

from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")

# Just over a power of two, so that the block which CPython rounds it up to is half empty.
_SLOTS = 2**18 + 100


def with_room(work: Callable[[], Result]) -> Result:
    """CPython keeps frames in small blocks, and maps and unmaps one whenever a recursion crosses an edge.

    That is a sixth of a scan's time. One frame that claims many slots gets a block which serves all below it.
    """
    return work()


with_room.__code__ = with_room.__code__.replace(co_stacksize=_SLOTS)
