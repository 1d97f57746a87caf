import sys

from vtt.cli import main

sys.exit(main())
