"""Pictures are read on other threads while the window loads its own."""

import subprocess
import sys

_BOTH_AT_ONCE = """
import io, sys, threading
from PIL import Image
from PySide6.QtGui import QGuiApplication, QImage
from vtt.qt.art.reading import reader_of

application, file, widths = QGuiApplication([]), io.BytesIO(), []
Image.new("RGB", (8, 8)).save(file, "JPEG")

def read():
    for _time in range(3000):
        with reader_of(file.getvalue()) as reader:
            widths.append(reader.read().width())

sys.setswitchinterval(0.00001)
worker = threading.Thread(target=read)
worker.start()
while worker.is_alive():
    QImage.fromData(file.getvalue())
print(sum(widths))
"""


def test_reading_beside_the_window_never_deadlocks():
    done = subprocess.run([sys.executable, "-c", _BOTH_AT_ONCE], capture_output=True, timeout=120, check=True)
    assert int(done.stdout) == 8 * 3000
