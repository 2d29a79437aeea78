"""The app: from a command to the first window, and from a click to the painted frame."""

import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from inductionlab.gui import app
from inductionlab.gui.memory import Memory
from inductionlab.gui.startup import application
from inductionlab.gui.window import Window
from inductionlab.lessons import course, view
from inductionlab.lessons.kit import Slider
from inductionlab.lessons.opening import fresh
from inductionlab.lessons.visit import Visit

from ._timing import Row, command

FRAMES = 24


def painted(window: Window, act: Callable[[], object]) -> float:
    start = time.perf_counter()
    act()
    app.settle(window)
    return time.perf_counter() - start


def frames(window: Window, visit: Visit) -> list[float]:
    """Step through the end of the step's timeline, and drag each of its sliders about its start."""
    presenter, times = window.presenter, []
    visit = view.played_out(visit)
    painted(window, partial(presenter.go, visit))
    assert presenter.view
    track, controls = presenter.view.track, presenter.view.controls
    moves = []
    if track and not visit.step.sweep:
        moves += [view.seek(visit, at) for at in range(max(0, track.last - FRAMES), track.last)]
    for name, slider in controls.items():
        if isinstance(slider, Slider):
            first = max(0, slider.nearest(getattr(visit.exhibit, name)) - FRAMES // 2)
            stops = slider.stops[first : first + FRAMES]
            moves += [visit.showing(visit.exhibit.changed(name, stop)) for stop in stops]
    for moved in moves:
        if moved != presenter.visit:
            times.append(painted(window, partial(presenter.go, moved)))
    return times


def percentile(job: str, times: list[float]) -> Row:
    note = f"95th percentile of {len(times)}; median {1000 * np.median(times):.0f} ms"
    return Row(job, "app", float(np.percentile(times, 95)), note=note)


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        shot, pdf = str(Path(folder, "shot.png")), str(Path(folder, "out.pdf"))
        yield command("Start, paint the welcome page, save it, exit", "open", "--screenshot", shot)
        yield command("The same at a lesson", "open", "regret-weights", "--screenshot", shot)
        yield command("A handout with answers", "handout", "immodesty", pdf, "--answers")
        yield command("List the lessons", "lessons")

    window = app.build(application(window=False), Memory())
    window.show()
    app.settle(window)
    for name in course.ids():
        visit = fresh(name)
        steps = [visit.at(index) for index in range(len(visit.exhibits))]
        opening = [painted(window, partial(window.presenter.go, step)) for step in steps]
        note = f"its slowest step: {1000 * max(opening):.0f} ms"
        yield Row(f"{name}: first opening", "app", opening[0], note=note)
        if times := [seconds for step in steps for seconds in frames(window, step)]:
            yield percentile(f"{name}: step or slide", times)
    window.close()
