import tqdm.auto
import tqdm.notebook

from tracer.log import Progress


def test_work_that_ends_early_leaves_no_red_bar(monkeypatch):
    monkeypatch.setattr(tqdm.auto, "tqdm", tqdm.notebook.tqdm)
    with Progress(100, "Rounds") as progress:
        progress.started -= 60
        progress.advance()
        _, bar, _ = progress.bar.container.children
    assert bar.bar_style != "danger"
