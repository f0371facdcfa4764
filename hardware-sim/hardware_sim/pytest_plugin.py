"""Scenario files as tests, and a `table` fixture; on virtual wires, or on a rig with --rig FILE.

pytest loads this wherever the package is installed, so it imports nothing until it is used.
"""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from controller.errors import BadInput, CheckFailed

if TYPE_CHECKING:
    from hardware_sim.rig import Rig
    from hardware_sim.table import WiredTable

_RIG: "pytest.StashKey[Rig]" = pytest.StashKey()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--rig", type=Path, metavar="FILE", help="play on this bench rig's real wires")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "table(game, seats, sensors, rules): the `table` to build")
    if path := config.getoption("rig"):
        from hardware_sim.rig import open_rig

        stack = ExitStack()
        config.add_cleanup(stack.close)
        try:
            config.stash[_RIG] = stack.enter_context(open_rig(path))
        except BadInput as problem:
            raise pytest.UsageError(str(problem)) from None


def pytest_collect_file(parent: pytest.Collector, file_path: Path) -> pytest.File | None:
    """YAML in a folder called scenarios, or named on the command line."""
    wanted = file_path.parent.name == "scenarios" or parent.session.isinitpath(file_path)
    if wanted and file_path.suffix in (".yaml", ".yml"):
        return ScenarioFile.from_parent(parent, path=file_path)
    return None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        from hardware_sim.table import CannotDo

        if isinstance(error, CannotDo):
            pytest.skip(f"the rig can't do this: {error}")
        raise


@pytest.fixture
def table(request: pytest.FixtureRequest) -> Iterator["WiredTable"]:
    """A running table with a dealer signed in. Choose its kind with @pytest.mark.table."""
    from hardware_sim.bench import Layout, virtual_table
    from hardware_sim.table import CannotDo

    mark = request.node.get_closest_marker("table")
    layout = Layout.model_validate({"game": "ultimate-holdem", **(mark.kwargs if mark else {})})
    if rig := request.config.stash.get(_RIG, None):
        try:
            rig.prepare(layout)
        except CannotDo as reason:
            pytest.skip(f"the rig can't do this: {reason}")
        yield rig
    else:
        with virtual_table(layout) as bench:
            yield bench


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield ScenarioTest.from_parent(self, name=self.path.stem)


class ScenarioTest(pytest.Item):
    def runtest(self) -> None:
        from hardware_sim.player import play_on, play_scenario
        from hardware_sim.scenario import load_scenario

        scenario = load_scenario(self.path)
        if rig := self.config.stash.get(_RIG, None):
            rig.prepare(
                scenario.script, scenario.script.timing.grace, scenario.script.timing.double_press
            )
            failure = play_on(rig, scenario)
        else:
            failure = play_scenario(scenario).failure
        if failure:
            raise CheckFailed(failure)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, BadInput | CheckFailed):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
