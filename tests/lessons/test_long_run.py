from math import comb

import pytest


def recorded(student, name):
    return list(next(each.ys for each in student.view.picture.series if each.name == name))


def test_each_event_halves_the_worlds_and_the_next_bet_is_not_given_away(student):
    student.open("long-run")
    student.press("1", "0")
    assert recorded(student, "chance of what was seen") == [1 / 4]
    assert "16 of 64" in student.view.description
    assert "50%" not in student.view.description


def test_keys_and_clicks_teach_the_frequency_prior_but_not_the_state_prior(student):
    student.open("long-run", "laplace")
    student.click("Start again")
    student.press("1", "1", "0", "1")
    assert recorded(student, "chance of the next event") == pytest.approx([2 / 6, 4 / 6])
    student.drag("Pick what has been seen", (0.1, 0.35))
    assert student.state.seen == (0, 0)
    assert recorded(student, "chance of the next event")[1] == pytest.approx(1 / 4)
    student.choose("Prior", "state")
    assert recorded(student, "chance of the next event") == [0.5, 0.5]
    student.open("long-run", "deaf")
    assert not student.view.picture.series
    student.bet(0)
    assert student.view.words.right == 1


def test_only_the_even_prior_ties_induction_with_a_constant(student):
    student.open("long-run", "symmetry")
    student.bet(1)
    assert student.view.words.right == 0
    assert "1.2" in student.view.words.answer
    for across, right in ((0.2, 1), (0.05, 2)):
        student.drag("Drag the chance", (across, 0.05))
        assert student.view.words.right == right


def test_the_spike_holds_the_binomial_share(student):
    student.open("long-run", "spike")
    student.bet(0)
    student.slide("Position", 1)
    exact = sum(comb(2000, ones) for ones in range(900, 1101)) / 2**2000
    assert recorded(student, "share that is balanced") == pytest.approx([exact], abs=1e-10)
    assert student.view.words.right == 2
    student.choose("Prior", "frequency")
    assert recorded(student, "share that is balanced") == pytest.approx([201 / 2001])
    assert student.view.words.right == 0


def test_a_simpler_world_is_likelier(student):
    student.open("long-run", "simple")
    student.bet(0)
    assert f"{comb(20, 10):,} to 1" in student.view.words.answer
    student.drag("Events of your world", (0.01, 0.5))
    assert f"1 in {21 * comb(20, 11):,}" in student.view.picture.caption


def test_free_lunches_remain_only_under_the_frequency_prior(student):
    student.open("long-run", "lunches")
    student.bet(0)
    student.slide("Position", 1)
    assert recorded(student, "state: worlds ahead of Av") == [0]
    assert 78 <= recorded(student, "frequency: worlds ahead of Av")[0] <= 98
    assert student.view.words.right == 2


def test_meta_induction_follows_the_record_whichever_way_it_points(student):
    student.open("long-run", "hume")
    student.bet(0)
    assert student.view.words.right == 1
    student.choose("World", "orderly: mostly 1s")
    assert student.view.words.right == 0
