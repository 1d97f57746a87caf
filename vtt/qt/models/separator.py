"""How the user's spreadsheet expects a CSV to be divided."""

from PySide6.QtCore import QLocale


def csv_separator() -> str:
    """Where the comma marks decimals, Excel opens a file of commas as one column."""
    return ";" if QLocale.system().decimalPoint() == "," else ","
