"""`inductionlab play` and `inductionlab cues`."""

import json

import pytest

from inductionlab.cli import main

TIPS = "Match;Ann;Bob;Won\nfirst;0,8;0,4;1\nsecond;;0,5;0\nthird;0,9;0,1;\n"


@pytest.fixture
def tips(tmp_path):
    path = tmp_path / "tips [1].csv"
    path.write_text(TIPS)
    return str(path)


def test_json_against_a_pencil(tips, capsys):
    assert main(["play", tips, "--outcome", "won", "--meta", "ITB", "LRW", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["rounds"] == 2
    assert result["success_rate"] == pytest.approx(
        {"Ann": 0.8, "Bob": 0.45, "ITB": 0.65, "LRW": 0.5}
    )
    assert result["regret"] == pytest.approx({"ITB": 0, "LRW": 0.3})
    assert result["rounds_played"]["Ann"] == 1
    assert result["notes"][:2] == [
        "Left out the column 'Match': text.",
        "Left out row 4: no outcome.",
    ]


def test_text_and_saved_results(tips, tmp_path, capsys):
    rounds, plot = tmp_path / "rounds.csv", tmp_path / "plot.svg"
    options = ["--loss", "squared", "--min-participation", "75%", "--csv", rounds, "--plot", plot]
    assert main(["play", tips, "--outcome", "Won", *map(str, options)]) == 0
    printed = capsys.readouterr().out
    assert ["Bob", "0.6950", "2"] in [line.split() for line in printed.splitlines()]
    assert "Left out 'Ann'" in printed
    assert len(rounds.read_text().splitlines()) == 3
    assert "<svg" in plot.read_text()


def test_cues(tmp_path, capsys):
    path = tmp_path / "towns.csv"
    path.write_text("town,size,airport\nA,9,1\nB,5,0\n")
    assert main(["cues", str(path), "--criterion", "size", "--games", "2", "--csv"]) == 0
    printed = capsys.readouterr()
    assert printed.out.splitlines()[1].startswith("towns,2,1,absolute,airport,1.0,1.0,1.0,0.995,")
    assert "'town'" in printed.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("play TIPS --outcome lost", "No column is named 'lost'"),
        ("play TIPS --outcome won --range 5 nan", "range"),
        ("play TIPS --outcome won --meta best", "must be one of"),
        ("play TIPS --outcome won --csv TIPS", "under another name"),
        ("play nowhere.csv --outcome won", "nowhere.csv"),
        ("cues TIPS", "--criterion"),
    ],
)
def test_errors_are_one_sentence(tips, words, message, capsys):
    assert main([tips if word == "TIPS" else word for word in words.split()]) == 1
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert message in printed.err
