import pytest

from contract.scan.context import prepare
from contract.scan.options import Options
from contract.scan.pipeline import STAGES
from contract.scan.stages import Slot, SlotContractError, run_stages, stage
from contract.selection.scope import Scope
from contract.target import no_progress

FIRST, SECOND = Slot("first", int), Slot("second", int)


@stage(writes=[FIRST])
def begin(context, slots):
    slots[FIRST] = context


def double(context, slots):
    slots[SECOND] = 2 * slots[FIRST]


def test_stage_passes_its_result_to_the_next():
    assert run_stages([begin, stage(reads=[FIRST], writes=[SECOND])(double)], 21)[SECOND] == 42


@pytest.mark.parametrize(
    ("reads", "writes", "message"),
    [
        ([], [SECOND], 'double reads "first" without declaring it'),
        ([FIRST], [], 'double writes "second" without declaring it'),
        ([FIRST, SECOND], [SECOND], 'double runs before the stage that writes "second"'),
        ([FIRST], [SECOND, Slot("third", int)], 'double did not write "third"'),
    ],
)
def test_broken_contract_is_an_error(reads, writes, message):
    with pytest.raises(SlotContractError, match=message):
        run_stages([begin, stage(reads=reads, writes=writes)(double)], 21)


def test_every_slot_of_a_scan_serialises_without_loss(project, pytestconfig):
    project.write({"app.py": project.FLAWED, "odd.py": "# coding: none", "b.py": "exec(a)", "a.data": "{"})
    project.write({"audit.toml": 'sample.overrides.exec-call.status = "shadow"'})
    options = Options(only=["calls", "fragile"], own_domains=[pytestconfig.rootpath / "tests/sample"])
    slots = run_stages(STAGES, prepare(Scope(project.root), options, no_progress))
    assert {slot: slot.load(slot.dump(value)) for slot, value in slots.items()} == slots
