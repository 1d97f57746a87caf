"""Where both of the bundle's programs begin: `gettone`, for the desktop, and `vtt`, for a terminal."""

import io
import sys

from vtt.cli import main

# Windows gives a program without a console no streams at all.
sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
sys.exit(main())
