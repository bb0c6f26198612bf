"""Naive Bayes, nearest neighbours and cross-validation beside scikit-learn, with the log on.

Both sides start from the same DataFrame. Run as: python benchmarks/classifiers.py
"""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score, roc_curve
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits
from timing import cpu_seconds, side_by_side

import tracer


def table(rows: int, kind: str, attributes: int = 20, seed: int = 0) -> pd.DataFrame:
    """The class depends on three attributes, with noise."""
    random = np.random.RandomState(seed)
    cells = random.rand(rows, attributes)
    signal = cells[:, :3].sum(axis=1) + random.normal(0, 0.3, rows)
    if kind != "numbers":
        cells = (cells * 4).astype(int)
    data = pd.DataFrame(np.take(list("abcd"), cells) if kind == "words" else cells).add_prefix("x")
    data = data.astype("category") if kind == "categories" else data
    return data.assign(y=(signal > 1.5).astype(int))


def naive_bayes(kind: str, peer: object) -> None:
    data = table(100_000, kind)
    x = data.drop(columns="y")
    side_by_side(
        f"Naive Bayes, fit and predict, 100,000 × 20 {kind}",
        lambda: tracer.naive_bayes(data, laplace=1).model.predict(x),
        lambda: peer.fit(x, data.y).predict(x),
    )


def cross_validation(name: str, rows: int, kind: str, *steps: object) -> None:
    data, peer = table(rows, kind), make_pipeline(*steps)
    side_by_side(
        f"Ten-fold cross-validation of {name}, {rows:,} × 20 {kind}",
        lambda: tracer.cross_validate(data, name).model.accuracy,
        lambda: cross_val_score(peer, data.drop(columns="y"), data.y, cv=10),
        rounds=2,
    )


def neighbours(rows: int, attributes: int, kind: str, *encoders: object) -> None:
    data, new = table(rows, kind, attributes), table(2000, kind, attributes, 1).drop(columns="y")
    model = tracer.knn(data).model
    peer = make_pipeline(*encoders, KNeighborsClassifier()).fit(data.drop(columns="y"), data.y)
    what = f"kNN, predict 2,000 from {rows:,} × {attributes} {kind}"
    side_by_side(what, lambda: model.predict(new), lambda: peer.predict(new))


def roc() -> None:
    data = table(100_000, "numbers", 1).assign(y=np.arange(100_000) % 2)
    side_by_side(
        "ROC curve and area, 100,000 scores",
        lambda: tracer.roc(data).model.auc,
        lambda: (roc_curve(data.y, data.x0), roc_auc_score(data.y, data.x0)),
    )


def interfaces(folder: Path) -> None:
    print("\n| Run | call | play | save | load | .html | .csv |\n|---|---|---|---|---|---|---|")
    for data in (tracer.example("iris"), table(10_000, "numbers")):
        query = data.iloc[0].to_dict()
        calls = {"naive_bayes": {"query": query}, "knn": {"query": query}}
        calls |= {name: {"algorithm": "naive_bayes"} for name in ("cross_validate", "roc")}
        for name, options in calls.items():
            call = partial(getattr(tracer, name), data, **options)
            run, file = call(), folder / "run.jsonl"
            jobs = [call, run.play, partial(run.save, file), partial(tracer.load, file)]
            jobs += [partial(export, run, folder / f"run.{kind}") for kind in ("html", "csv")]
            times = " | ".join(f"{each:.2f} s" for each in cpu_seconds(*jobs, rounds=1))
            print(f"| {name}, {len(data):,} rows | {times} |", flush=True)


def export(run: tracer.Run, file: Path) -> None:
    try:
        run.export(file)
    except tracer.TracerError as refusal:  # A page has a limit, and refusing takes time too.
        print(f"({refusal})")


if __name__ == "__main__":
    # Idle threads spin, which would count as CPU time.
    with threadpool_limits(1), tempfile.TemporaryDirectory() as scratch:
        print("| Job | step-tracer | scikit-learn | Times faster |\n|---|---|---|---|")
        naive_bayes("words", make_pipeline(OrdinalEncoder(), CategoricalNB()))
        naive_bayes("categories", CategoricalNB())
        naive_bayes("numbers", GaussianNB())
        tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
        for rows in (1_000, 10_000):
            cross_validation("id3", rows, "numbers", tree)
            cross_validation("id3", rows, "words", OrdinalEncoder(), tree)
        cross_validation("naive_bayes", 1_000, "numbers", GaussianNB())
        cross_validation("knn", 1_000, "numbers", KNeighborsClassifier())
        neighbours(10_000, 20, "numbers")
        neighbours(100_000, 20, "numbers")
        neighbours(10_000, 4, "numbers")
        neighbours(10_000, 20, "words", OneHotEncoder(sparse_output=False))
        roc()
        interfaces(Path(scratch))
