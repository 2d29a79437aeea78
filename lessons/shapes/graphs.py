"""The Mapper graph of a cloud, before and after the guess."""

from dataclasses import dataclass

from ...toolkit import shapes
from .. import kit
from . import sources
from .covered import WAIT, Covered
from .stage import KEY_HEIGHT, key


def graphs_of(state: Covered) -> tuple[shapes.Graph, shapes.Graph] | None:
    done = state.done()
    return sources.mapped(done) if done else None


def counted(graph: shapes.Graph) -> str:
    return f"{kit.plural(graph.betti.components, 'piece')}, {kit.plural(graph.betti.loops, 'loop')}"


def draw_graphs(state: Covered, sheet: kit.Sheet) -> None:
    room, below = sheet.box.split_bottom(KEY_HEIGHT)
    graphs = graphs_of(state) if sheet.revealed else None
    key(sheet, below, [*state.entries(), ("ink", "circle", "Mapper graph")])
    state.tell(sheet)
    for after, part in enumerate(room.columns(1, 1, gap=14)):
        name = "After the guess" if after else "Before the guess"
        part = sheet.heading(part, f"{name}: {counted(graphs[after])}" if graphs else name)
        stage = state.picture(sheet, part, guess=bool(after), name=name, faded=bool(graphs))
        if graphs:
            stage.graph(graphs[after])
            sheet.record(name, ["pieces", "loops"], list(graphs[after].betti))


GRAPH_SCRIPT = """\
for cloud in (done.visible, done.cloud):
    print(*shapes.mapper(cloud).betti)
"""


@dataclass(frozen=True)
class Mapping(Covered):
    def draw(self, sheet: kit.Sheet) -> None:
        draw_graphs(self, sheet)
        if sheet.revealed and (graphs := graphs_of(self)):
            before, after = map(counted, graphs)
            sheet.caption = f"The visible points make {before}. With the guess they make {after}."

    def formula(self) -> kit.Formula:
        lines = []
        for name, graph in zip(("before", "after"), graphs_of(self) or (), strict=False):
            links, nodes, (pieces, loops) = len(graph.backbone), len(graph.nodes), graph.betti
            filled = links - nodes + pieces - loops
            lines.append(f"{name}: {links} − {nodes} + {pieces} − {filled} = **{loops}**")
        latex = r"\text{loops} = \text{links} - \text{nodes} + \text{pieces} - \text{filled}"
        return kit.Formula(latex, lines)

    def facts(self) -> dict[str, str]:
        graphs = graphs_of(self)
        before, after = map(counted, graphs) if graphs else (WAIT, WAIT)
        return {"before": before, "after": after}

    def script(self) -> str:
        return self.preamble() + GRAPH_SCRIPT


def loops_gained(state: Mapping) -> int | None:
    if state.outcome() is None:
        return None
    graphs = graphs_of(state)
    if graphs is None:
        return None if state.done() else 0
    return min(max(graphs[1].betti.loops - graphs[0].betti.loops, 0), 2)
