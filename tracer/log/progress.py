"""A progress bar that appears only once work has taken a second."""

from time import monotonic
from typing import Any, Self


class Progress:
    def __init__(self, total: float, doing: str) -> None:
        self.total, self.doing = total, doing
        self.done = 0.0
        self.started = monotonic()
        self.bar: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.bar is not None:
            # A notebook keeps an unfinished bar, in red, though the work may only have ended early.
            self.bar.n = self.total
            self.bar.close()

    def advance(self, amount: float = 1) -> None:
        self.done = min(self.done + amount, self.total)
        if self.bar is None and monotonic() - self.started > 1:
            from tqdm.auto import tqdm  # Slower to import than most runs are to finish.

            # disable=None keeps the bar out of files and pipes.
            layout = "{l_bar}{bar}| {elapsed}"
            self.bar = tqdm(
                total=self.total, desc=self.doing, leave=False, disable=None, bar_format=layout
            )
        if self.bar is not None:
            self.bar.update(self.done - self.bar.n)
