"""What a Run gives back, and that users' text stays text in each kind of file."""

import csv
from xml.etree import ElementTree

import pandas as pd
import pygraphviz
import pytest

import tracer
from tracer import TracerError

MARKUP = ["<=30", "O'Brien", '"', "a\\b", "$x_1$", "</script>", "=1+1", "<b>", "&lt;", "end\\"]


@pytest.fixture(scope="module")
def run():
    return tracer.id3(pd.DataFrame({"=cmd": MARKUP, "y": ["@yes", "no"] * 5}))


def texts(svg):
    return {each.text for each in svg.iter("{http://www.w3.org/2000/svg}text")}


def test_markup_is_text_in_svg(run, tmp_path):
    root = ElementTree.parse(run.export(tmp_path / "tree.svg")).getroot()
    assert set(MARKUP) <= texts(root)


def test_markup_is_text_in_dot(run, tmp_path):
    source = run.export(tmp_path / "tree.dot").read_text(encoding="utf-8")
    drawn = pygraphviz.AGraph(string=source).draw(format="svg", prog="dot")
    assert set(MARKUP) <= texts(ElementTree.fromstring(drawn))


def test_no_cell_of_the_csv_is_a_formula(run, tmp_path):
    with run.export(tmp_path / "log.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert "'=cmd" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "@", "+"))]


def test_the_still_has_the_key_numbers_and_an_image():
    run = tracer.id3(tracer.example("weather"))
    assert "entropy 0.940; gain: outlook 0.247" in repr(run)
    assert 'src="data:image/svg+xml;base64,' in run._repr_html_()


def test_a_table_with_chinese_headers_is_told_in_chinese():
    assert "决策树完成" in repr(tracer.id3(tracer.example("weather", "zh")))


def test_a_run_is_not_changed_by_later_edits_of_its_table():
    data = tracer.example("weather_numeric")
    run, before = tracer.c45(data), tracer.c45(data).to_text()
    data.loc[0, "humidity"] = 0
    assert run.to_text() == before


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda run: run.play(detail="score"), "Did you mean 'scores'"),
        (lambda run: run.play(language="fr"), "en, zh"),
        (lambda run: run.play(step=999), "from 0 to"),
        (lambda run: run.step(3, "outlook"), "Give its name"),
        (lambda run: run.export("sheet.pdf"), "print a .html"),
        (lambda run: run.explain(pd.DataFrame({"=cmd": MARKUP})), "one row"),
        (lambda run: run.model.predict({"cmd": "x"}), "=cmd"),
        (lambda _: tracer.id3("weather"), "tracer.example"),
    ],
)
def test_a_bad_call_says_what_to_do(run, call, message):
    with pytest.raises(TracerError, match=message):
        call(run)


def test_a_fold_is_told_in_the_language_of_its_run():
    folds = tracer.cross_validate(tracer.example("weather"), folds=2)
    folds.language = "zh"
    assert "叶结点" in repr(folds.fold(1))
