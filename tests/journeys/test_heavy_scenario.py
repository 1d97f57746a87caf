import random

from tests.support import scenarios
from vtt.features.scenario.menus import begin


def test_a_heavy_scenario_is_copied_in_loads_and_then_begins(master):
    folder = scenarios.write_pack("angoli")
    for file in folder.glob("*.png"):
        # A decoder ignores what follows the picture.
        file.write_bytes(file.read_bytes() + random.Random(1).randbytes(2_000_000))
    master.open()
    story = scenarios.own_card(master.window.library, "angoli", "eels")
    master.page.context.do(begin(story), master.page)
    assert master.state.staging.running.scenario == ""
    master.settle()
    assert (master.state.staging.running.scenario, master.dialog) == (story.id, None)
    master.campaign.verify()
