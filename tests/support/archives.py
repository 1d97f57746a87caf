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
    dialog, master.patient = master.dialog, False
    with sole_writer(resources.user_packs_dir() / "other"):
        master.click("Import")
        master.press("Esc")
        assert master.dialog is not dialog
    master.patient = True
    master.settle()
    assert (master.dialog, master.notice) == (dialog, "Stopped. Nothing was saved.")
