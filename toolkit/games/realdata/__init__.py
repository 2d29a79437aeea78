"""Meta-induction on real data: forecast tables, cue games and panels of models.

polars and scikit-learn load when a table or a data set is first read, not with this package.
"""

from .bundled import CUE_SETS, PANEL_SETS, bundled_cues, model_panel
from .cuegames import CueResult, CueTable, cue_table
from .cues import Cues, read_cues
from .forecasts import Forecasts, read_forecasts
from .leaders import Leaders, leaders

__all__ = [
    "CUE_SETS",
    "PANEL_SETS",
    "CueResult",
    "CueTable",
    "Cues",
    "Forecasts",
    "Leaders",
    "bundled_cues",
    "cue_table",
    "leaders",
    "model_panel",
    "read_cues",
    "read_forecasts",
]
