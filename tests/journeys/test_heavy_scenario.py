import random

from tests.support import scenarios
from vtt.features.scenario.menus import begin


def test_a_heavy_scenario_is_copied_on_another_thread_and_then_begins(master):
    folder = scenarios.write_pack("angoli")
    for file in folder.glob("*.png"):
        # A decoder ignores what follows the picture.
        file.write_bytes(file.read_bytes() + random.Random(1).randbytes(2_000_000))
    master.open()
    story = scenarios.own_card(master.window.library, "angoli", "eels")
    master.page.context.do(begin(story), master.page)
    assert master.state.staging.running.scenario == ""
    # The window's own reads and writes take their turn.
    for _look in range(50):
        master.campaign.safeguard()
        master.campaign.rename("Busy")
    assert master.campaign.name == "Busy"
    master.settle()
    assert (master.state.staging.running.scenario, master.dialog) == (story.id, None)
    master.campaign.verify()
