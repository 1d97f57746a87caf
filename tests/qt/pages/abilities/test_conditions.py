"""A named condition, put on someone at the table."""

from vtt.features.abilities.passives import total


def put(master, key, name):
    master.right_click(master.spot(key))
    master.pick("Put a condition")
    master.type(name)


def test_a_name_is_enough_and_the_same_menu_ends_it(master):
    master.open_sample()
    put(master, "h1", "Soaked")
    master.press("Return")
    assert master.state.find("h1").bears("soaked")
    assert master.log(public=True)[-1].endswith(": Soaked")
    master.right_click(master.spot("h1"))
    master.pick("End “Soaked”")
    assert not master.state.find("h1").bears("soaked")


def test_one_with_a_number_counts_and_a_secret_one_is_not_told(master):
    master.open_sample()
    put(master, "c1", "Cracked")
    master.choose("It changes", "has more or less Armour")
    master.fill("Rounds", "2")
    master.click("Keep it from the players")
    master.click(master.dialog.ok)
    assert total(master.state.find("c1"), "armour") == -1
    assert any("Cracked" in line for line in master.log())
    assert "Cracked" not in repr(
        [master.log(public=True), [one.figure for one in master.window.stage.figures.values()]]
    )
