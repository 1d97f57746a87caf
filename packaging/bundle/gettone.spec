"""PyInstaller's recipe, for all three systems. build.py runs it."""

import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

sys.path.insert(0, SPECPATH)
import contents
import icons
import licences

here, work = Path(SPECPATH), Path(workpath)
icons.write_icons(work)
icon = {"win32": str(work / "gettone.ico"), "darwin": str(work / "gettone.icns")}.get(sys.platform)

analysis = Analysis(
    [str(here / "entry.py")],
    pathex=[str(contents.ROOT)],
    hookspath=[str(here / "hooks")],
    # miniaudio's compiled half imports _cffi_backend, where PyInstaller cannot see it.
    hiddenimports=[*contents.own_modules(), "_cffi_backend"],
    excludes=list(contents.UNUSED_MODULES),
    datas=[
        *contents.shipped_data(),
        *collect_data_files("fontpkg_cinzel"),
        *collect_data_files("fontpkg_eb_garamond"),
        # Only the version: the rest of an editable install's record names the builder's folders.
        *((str(Path(source, "METADATA")), target) for source, target in copy_metadata("gettone")),
    ],
)
binaries = contents.needed_binaries(analysis.binaries)
datas = contents.needed_data(analysis.datas, binaries)

entries = (*analysis.scripts, *analysis.pure, *binaries, *datas)
taken = [source for _name, source, kind in entries if kind != "SYMLINK"]
notices = work / "licences.txt"
notices.write_text(licences.gather(taken, contents.ROOT), encoding="utf-8")
datas.append(("vtt/_data/assets/licences.txt", str(notices), "DATA"))

modules = PYZ(analysis.pure)
programs = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)
    for name, console in (("gettone", False), ("vtt", True))
]
folder = COLLECT(*programs, binaries, datas, name="Gettone", upx=False)

if sys.platform == "darwin":
    campaign = "app.gettone.campaign"
    BUNDLE(
        folder,
        name="Gettone.app",
        icon=icon,
        version=contents.VERSION,
        bundle_identifier="app.gettone",
        info_plist={
            # With two programs inside, PyInstaller would follow whichever came last.
            "CFBundleExecutable": "gettone",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "CFBundleLocalizations": ["en", "it"],
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Gettone campaign",
                    "CFBundleTypeRole": "Editor",
                    "CFBundleTypeIconFile": "gettone.icns",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [campaign],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": campaign,
                    "UTTypeDescription": "Gettone campaign",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["gettone"]},
                }
            ],
        },
    )
