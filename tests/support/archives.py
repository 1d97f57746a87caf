"""Importing a zipped pack in one call."""

from vtt.packs.archives import plan_archive


def import_archive(library, path, pack_name, system, dry_run=False):
    outcome, problems = plan_archive(library, path, pack_name, system)
    if not dry_run:
        outcome.save()
    return problems
