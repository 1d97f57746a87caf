"""Which part of a picture shows in a card's window."""

from msgspec import Struct

WINDOW_ASPECT = 4 / 5
MOST_ZOOM = 8.0


class Frame(Struct, frozen=True):
    """At a zoom of 1 the window is the largest that fits. Its centre is in fractions of the picture."""

    zoom: float = 1
    x: float = 0.5
    y: float = 0.5

    @classmethod
    def first(cls, width: float, height: float) -> "Frame":
        """A little above the middle, where a face tends to be, as on a card whose picture was not framed."""
        tall = cls().box(width, height)[3] / height
        return cls(y=tall / 2 + (1 - tall) * 0.35)

    def box(self, width: float, height: float) -> tuple[float, float, float, float]:
        """Left, top, width and height in an upright picture of that size, never past its edges."""
        tall = min(height, width / WINDOW_ASPECT) / self.zoom
        wide = tall * WINDOW_ASPECT
        left = max(0, min(self.x * width - wide / 2, width - wide))
        return left, max(0, min(self.y * height - tall / 2, height - tall)), wide, tall

    def within(self, width: float, height: float) -> "Frame":
        """Without the overshoot of a drag, so that the way back answers at once."""
        zoom = min(max(self.zoom, 1), MOST_ZOOM)
        left, top, wide, tall = Frame(zoom, self.x, self.y).box(width, height)
        return Frame(zoom, (left + wide / 2) / width, (top + tall / 2) / height)
