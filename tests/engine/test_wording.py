from vtt.engine.wording import sentences


def test_a_title_with_a_mark_of_its_own_gets_no_full_stop():
    assert sentences("Benvenuti!", "", "The wolves fell") == "Benvenuti! The wolves fell."
