"""The pixmaps that the program keeps."""

from vtt.qt.art.shelf import ART, BACKDROPS, LIKENESSES


def forget_pixmaps() -> None:
    for shelf in (ART, BACKDROPS, LIKENESSES):
        shelf.clear()
