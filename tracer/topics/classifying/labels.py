"""Labels for a block of events, written only when somebody reads them."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tracer.log import Cells


class Labels(Sequence[str]):
    """Writing 100,000 numbers as text takes longer than tracing a ROC curve through them."""

    def __init__(self, items: np.ndarray, write: Callable[[Any], str]) -> None:
        self.items, self.write = items, write

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, place: Any) -> Any:
        return self.write(self.items.item(place))


def labelled(items: np.ndarray, write: Callable[[Any], str]) -> Cells:
    """A cell for each item.

    >>> labelled(np.array([7, 8]), str)[1]
    '8'
    """
    return Cells(np.arange(len(items)), Labels(items, write))
