"""The app reopens where it was, after closing and after a crash."""

import shutil

import pytest
from driving import Student

from inductionlab.lessons import course, saving


@pytest.fixture
def start(qapp, example):
    course.add(example)
    students = []

    def start_in(folder):
        students.append(Student(qapp, folder=folder))
        return students[-1]

    yield start_in
    for each in students:
        each.leave()


def work(student):
    student.open("sunrise")
    student.bet(2)
    student.click("Next")
    student.drag("Mornings")
    student.press("Ctrl+D")
    return student.visit


def test_closing_keeps_the_place_the_answers_and_the_theme(start, tmp_path):
    first = start(tmp_path)
    left = work(first)
    first.window.close()
    second = start(tmp_path)
    assert second.visit == left
    assert second.window.theme.dark


def test_work_is_on_disk_without_closing(start, tmp_path, qtbot):
    left, file = work(start(tmp_path / "live")), tmp_path / "live" / "sunrise.json"
    qtbot.waitUntil(lambda: file.exists() and saving.load(file) == left, timeout=20_000)
    shutil.copytree(file.parent, tmp_path / "crashed", ignore=shutil.ignore_patterns(".*"))
    assert start(tmp_path / "crashed").visit == left


def test_a_file_that_cannot_be_read_is_set_aside_and_not_overwritten(start, tmp_path):
    (tmp_path / "sunrise.json").write_text('{"format": "inductionlab-setup", "version": 99}')
    student = start(tmp_path)
    student.open("sunrise")
    assert "newer Induction Lab" in student.screen_text()
    student.window.close()
    [kept] = tmp_path.glob("sunrise-unread-*.json")
    assert '"version": 99' in kept.read_text()
