"""Importing a zipped pack in one call."""

from vtt.packs.archives import plan_archive
from vtt.packs.pack_writing import sole_writer
from vtt.platform import resources


def import_archive(library, path, pack_name, system, dry_run=False):
    outcome, problems = plan_archive(library, path, pack_name, system)
    if not dry_run:
        outcome.save()
    return problems


def cancel_while_saving(master):
    """Of an import whose dialog is open. The packs are held meanwhile, so that it cannot end sooner."""
    dialog, master.patient, stopped = master.dialog, False, "Stopped. Nothing was saved."
    with sole_writer(resources.user_packs_dir() / "other"):
        master.click("Import")
        assert master.dialog is not dialog
        master.press("Esc")
        # Input is held until it has stopped, which it may do before it reaches the packs.
        assert master.dialog is not dialog or master.notice == stopped
    master.patient = True
    master.settle()
    assert (master.dialog, master.notice) == (dialog, stopped)
