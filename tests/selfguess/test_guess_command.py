import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from inductionlab.cli import main
from inductionlab.toolkit.selfguess.grids import Drawing

STRIPES = ["#..#..#..#..", "..#..#..#..#", ".#..#..#..#."] * 2
HOLED = "\n".join(["#..#..#..#..", "..#.??..#..#", *STRIPES[2:]])


@pytest.fixture
def guess(tmp_path, capsys):
    def run(content, *options, name="grid.txt", status=0):
        if content is not None:
            (tmp_path / name).write_text(content, encoding="utf-8")
        assert main(["guess", str(tmp_path / name), *options]) == status
        printed = capsys.readouterr()
        assert not (printed.out if status else printed.err)
        return printed.err if status else printed.out

    return run


def test_it_answers_in_the_symbols_that_were_typed_and_explains(guess):
    printed = guess(f"My wallpaper\n{HOLED}", "--why", "1", "5")
    assert printed.splitlines()[:6] == STRIPES
    for part in "'My wallpaper'", "# Rule: ", "Cells filled: 2", "row 1, column 5 is #", "rests on":
        assert part in printed
    assert Drawing.from_text(printed).text().splitlines() == STRIPES


@pytest.mark.parametrize("options", [(), ("--generaliser", "tree")])
def test_a_csv_comes_back_as_csv(guess, options):
    rows = ["red;blue;blue;red;blue;blue"] * 5
    printed = guess("\n".join([*rows, "red;;blue;;blue;blue"]), *options, name="a.csv")
    assert printed.splitlines()[:7] == [*rows, rows[0], ""]


def test_it_reads_standard_input_without_loading_qt():
    line = [sys.executable, "-X", "importtime", "-m", "inductionlab", "guess", "-"]
    done = subprocess.run(
        line, input="10" * 16 + "????", capture_output=True, text=True, check=True
    )
    assert done.stdout.splitlines()[0] == "10" * 18
    assert "PySide6" not in done.stderr


def test_noise_gets_no_rule(guess):
    cells = np.random.default_rng(0).choice(list("abcd"), (12, 12))
    cells[5, 5] = "?"
    printed = guess("\n".join(map("".join, cells)))
    assert "no pattern found" in printed
    assert "Rule" not in printed


def test_a_whole_grid_is_checked_for_slips(guess):
    assert "None breaks a pattern" in guess("\n".join(STRIPES * 2))
    slipped = "\n".join([*STRIPES, "##.#..#..#..", *STRIPES[1:]])
    assert "row 6, column 1 is #, and should be ." in guess(slipped)


def test_the_transparent_part_of_an_image_is_filled(guess, tmp_path):
    dark = np.indices((8, 8)).sum(axis=0) % 2
    pixels = np.uint8([[255, 255, 255, 255], [0, 0, 0, 255]])[dark]
    pixels[2:4, 2:5] = 0
    Image.fromarray(pixels).save(tmp_path / "a.png")
    assert np.array_equal(Drawing.from_text(guess(None, "--holes", name="a.png")).grid, dark)
    assert "--holes" in guess(None, name="a.png")


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (None, (), "grid.txt"),
        ("", (), "empty"),
        ("010\n01\n0?0", (), "Line 2"),
        ("???", (), "Every cell is hidden"),
        pytest.param("0" * 300_000, (), "250,000", id="huge"),
        (HOLED, ("--why", "9", "0"), "row must be from 0 to 5"),
        ("0101", ("--why", "0", "0"), "No cell is hidden"),
        (HOLED, ("--size", "4"), "images only"),
        (HOLED, ("--seed", "-1"), "seed"),
    ],
)
def test_bad_input_gets_one_sentence(guess, content, options, cause):
    [line] = guess(content, *options, status=1).splitlines()
    assert cause in line
