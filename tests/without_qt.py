"""Where Qt's system libraries are missing, skip what needs them and say how to get them."""

import pytest

from inductionlab.gui.startup import LIBRARIES

ADVICE = f"Qt cannot load. On Debian or Ubuntu: sudo apt-get install {LIBRARIES}"


class _Module(pytest.Module):
    def collect(self):
        try:
            return list(super().collect())
        except self.CollectError as error:
            if ".so" not in str(error):
                raise
            pytest.skip(ADVICE, allow_module_level=True)


def pytest_pycollect_makemodule(module_path, parent):
    return _Module.from_parent(parent, path=module_path)


@pytest.fixture
def qapp():
    pytest.skip(ADVICE)


@pytest.fixture
def qtbot(qapp):
    pass
