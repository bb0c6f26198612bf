"""Rosters and gradebooks of course sites, Gradescope and nbgrader."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
import zipfile
from contextlib import closing

import nbformat
import openpyxl
import pytest

from tracer.cli import main
from tracer.errors import TracerError
from tracer.homework.key import Student
from tracer.homework.roster import Directory, read_roster

CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),hw1 (8),Current Score\r\n"
    "    Points Possible,,,,,5.00,20.00,(read only)\r\n"
    '"Doe, Jane",4711,00240001,jdoe,CS 1,4.50,{},90\r\n'
    '"Müller, Jo",4712,00240002,jm,CS 1,,{},\r\n'
    '"Li, Na",4713,00240003,nli,CS 1,EX,3.00,\r\n'
    '"Student, Test",4799,,8f3a,CS 1,,,\r\n'
)
MOODLE = (
    "First name,Last name,ID number,Email address,"
    "Assignment: Homework 1: decision trees (Real),Last downloaded from this course\r\n"
    "Jane,Doe,00240001,jane@example.org,{},1798886400\r\n"
    "Jo,Müller,00240002,jo@example.org,{},1798886400\r\n"
    "Na,Li,,na@example.org,-,1798886400\r\n"
)


def written(path, text):
    path.write_bytes(text.encode())
    return path


def workbook(path):
    book = openpyxl.Workbook()
    for row in (["数据挖掘 成绩表"], ["学号", "姓名", "平时"], ["00240001", "赵文文", "=1+1"]):
        book.active.append(row)
    book.active.append([240002, "赵文明", 80])
    book.active["B3"].font = openpyxl.styles.Font(bold=True)
    book.save(path)
    return path


def test_rosters(tmp_path):
    canvas = read_roster(written(tmp_path / "c.csv", CANVAS.format("", "")))
    assert canvas[0] == Student("00240001", "Doe, Jane", ("jdoe", "4711")) and len(canvas) == 3
    moodle = read_roster(written(tmp_path / "m.csv", MOODLE.format("-", "-")))
    assert [each.id for each in moodle] == ["00240001", "00240002", "na@example.org"]
    assert moodle[1].name == "Jo Müller"
    assert read_roster(workbook(tmp_path / "w.xlsx"))[0] == Student("00240001", "赵文文")
    assert Directory(canvas).named_in("doejane_4711_90210_hw.ipynb") == {"00240001"}
    assert Directory(moodle).named_in("Jo Müller_5_assignsubmission_file_/a.py") == {"00240002"}


def test_a_name_inside_another_and_namesakes():
    names = {"101": "王明", "102": "王明华", "103": "李娜", "104": "李娜"}
    directory = Directory([Student(*each) for each in names.items()])
    assert directory.named_in("王明华作业.ipynb") == {"102"}
    assert directory.named_in("李娜.ipynb") == {"103", "104"}
    assert directory.named_in("104李娜.ipynb") == {"104"}


@pytest.mark.parametrize(
    ("text", "message"),
    [("who,age\nAl,3\nBo,4", "--id-column"), ("id,name\nx7,A\nX7,B", "twice")],
)
def test_a_bad_roster_is_refused(tmp_path, text, message):
    with pytest.raises(TracerError, match=message):
        read_roster(written(tmp_path / "r.csv", text))


@pytest.fixture
def handed_in(course):
    course.hand_in(course.room.notebook(course.ids[0]), "a.ipynb")
    course.hand_in(course.room.notebook(course.ids[1], "gave_up"), "b.ipynb")
    return course


@pytest.mark.parametrize(
    ("export", "blank", "options", "marks"),
    [(CANVAS, "", [], (20, 14)), (MOODLE, "-", ["--out-of", 100], (100, 70))],
    ids=["Canvas", "Moodle"],
)
def test_only_the_marks_change_in_an_export(handed_in, tmp_path, export, blank, options, marks):
    book = written(tmp_path / "book.csv", export.format(blank, blank))
    handed_in.grade("--gradebook", book, *options)
    filled = handed_in.dir / "results" / "book_filled.csv"
    assert filled.read_bytes().decode() == export.format(*marks)
    assert book.read_bytes().decode() == export.format(blank, blank)


def test_a_workbook_gains_a_column_and_keeps_the_rest(handed_in, tmp_path):
    handed_in.grade("--gradebook", workbook(tmp_path / "book.xlsx"), "--column", "作业一")
    sheet = openpyxl.load_workbook(handed_in.dir / "results" / "book_filled.xlsx").active
    assert list(sheet.values)[1:] == [
        ("学号", "姓名", "平时", "作业一"),
        ("00240001", "赵文文", "=1+1", 10),
        (240002, "赵文明", 80, 7),
    ]
    assert sheet["B3"].font.bold


def test_the_gradescope_script_on_a_mock_folder(course, tmp_path):
    assert main(["homework", "gradescope", str(course.dir)]) == 0
    root = tmp_path / "autograder"
    with zipfile.ZipFile(course.dir / "key" / "autograder.zip") as archive:
        assert {"setup.sh", "run_autograder"} <= set(archive.namelist())
        archive.extractall(root / "source")
    shutil.copy(root / "source" / "run_autograder", root)
    course.hand_in(course.room.notebook(course.ids[0], "stopped_early"))
    shutil.copytree(course.inbox, root / "submission")

    def results(sid):
        users = [{"email": "a@example.org", "sid": sid}]
        written(root / "submission_metadata.json", json.dumps({"users": users}))
        environment = os.environ | {"PYTHON": sys.executable}
        subprocess.run(["bash", root / "run_autograder"], env=environment, check=True)
        return json.loads((root / "results" / "results.json").read_bytes())

    own = results(course.ids[0])
    assert own["score"] == 9 == sum(test["score"] for test in own["tests"])
    assert "what remains" in own["tests"][2]["output"] and "right" not in own["output"].lower()
    assert {test["visibility"] for test in own["tests"]} == {"after_published"}
    borrowed = results(course.ids[1])
    assert borrowed["score"] == 0 and "NEEDS REVIEW" in borrowed["output"]


def test_real_nbgrader_grades_the_coding_exercises(tmp_path, monkeypatch):
    def nbgrader(*words):
        subprocess.run([sys.executable, "-m", "nbgrader", *words], cwd=tmp_path, check=True)

    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)  # For alembic.
    source = tmp_path / "source" / "hw" / "code.ipynb"
    assert main(["homework", "nbgrader", "--out", str(source), "--points", "2"]) == 0
    nbgrader("generate_assignment", "hw")
    notebook = nbformat.read(tmp_path / "release" / "hw" / "code.ipynb", as_version=4)
    assert "max(attributes" not in json.dumps(notebook)
    # The student solves two of the three.
    for mine, model in list(zip(notebook.cells, nbformat.read(source, 4).cells, strict=True))[:-2]:
        mine.source = model.source
    (tmp_path / "submitted" / "ann" / "hw").mkdir(parents=True)
    nbformat.write(notebook, tmp_path / "submitted" / "ann" / "hw" / "code.ipynb")
    nbgrader("autograde", "hw")
    query = "select name, auto_score from grade join base_cell on cell_id = base_cell.id"
    with closing(sqlite3.connect(tmp_path / "gradebook.db")) as book:
        scores = dict(book.execute(query))
    assert scores == {"write_entropy_test": 2, "write_gain_test": 2, "write_id3_test": 0}


def test_a_workbook_with_a_sheet_for_each_class(handed_in, tmp_path):
    first, second = handed_in.ids[:2]
    book = openpyxl.Workbook()  # Its first sheet stays empty.
    for name, id_ in {"一班": first, "二班": second, "补考": first}.items():
        sheet = book.create_sheet(name)
        sheet.append(["学号", "姓名"])
        sheet.append([id_, "某某"])
    book.save(path := tmp_path / "book.xlsx")
    assert [each.id for each in read_roster(path)] == [first, second]
    handed_in.grade("--gradebook", path)
    filled = openpyxl.load_workbook(handed_in.dir / "results" / "book_filled.xlsx")
    assert [sheet["C2"].value for sheet in filled] == [None, 10, 7, None]
