"""Points to cluster by hand, with whole coordinates or whole distances."""

from itertools import product
from string import ascii_uppercase

import numpy as np
import pandas as pd

from tracer.homework.drafting import Draft
from tracer.topics.clusters.points import between


def lettered(draft: Draft, cells: list[tuple[int, int]]) -> pd.DataFrame:
    rows = [(name, x, y) for name, (x, y) in zip(ascii_uppercase, cells, strict=False)]
    return pd.DataFrame(rows, columns=[draft.say("table.point"), "x", "y"])


def scattered(draft: Draft, count: int, side: int = 12) -> pd.DataFrame:
    return lettered(draft, draft.random.sample(list(product(range(side), range(side))), count))


def distances(draft: Draft, count: int) -> pd.DataFrame:
    """Rounding up keeps the triangle inequality, so the matrix is believable."""
    points = scattered(draft, count, side=30).set_index(draft.say("table.point"))
    square = np.ceil(between(points.to_numpy(), points.to_numpy())).astype(int)
    return pd.DataFrame(square, points.index, list(points.index)).reset_index()


def clumps(draft: Draft) -> pd.DataFrame:
    """Twelve points, most of them around two centres."""
    random, cells = draft.random, []
    for left in (0, 5):
        low = random.randint(0, 2)
        cells += random.sample(list(product(range(left, left + 4), range(low, low + 4))), 6)
    return lettered(draft, random.sample(cells, len(cells)))
