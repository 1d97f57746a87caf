"""Where both of the bundle's programs begin: `gettone`, for the desktop, and `vtt`, for a terminal."""

import io
import sys
from pathlib import Path

from vtt.cli import main

# Windows gives a program without a console no streams at all.
sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
if sys.argv[1:2] == ["--try-handout"]:
    # For build.py: only the window takes handouts, so no command would show that PDFium is missing.
    from vtt.packs.pictures.pdf_pages import page_picture

    sys.exit(not page_picture(Path(sys.argv[2]), 0))
sys.exit(main())
