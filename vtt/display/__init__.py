"""Plain values that can be drawn. They hold finished text, never a game's state."""

from vtt.display.cards import *
from vtt.display.maps import *
from vtt.display.screens import *
from vtt.display.shown import *
from vtt.display.table import *
from vtt.display.theme import *
