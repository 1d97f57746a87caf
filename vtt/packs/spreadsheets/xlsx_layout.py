"""The layout of an XLSX workbook's sheets."""

import posixpath
from collections.abc import Iterator
from functools import cached_property
from xml.etree import ElementTree
from zipfile import ZipFile

from vtt.packs.spreadsheets import grid
from vtt.packs.spreadsheets.layout import NO_RESULT, Budget, Layout, events, place_of

_UNITS_IN_A_POINT = 12_700
_BOOK = "xl/workbook.xml"


def _reference(element: ElementTree.Element, name: str = "id") -> str:
    return next((value for key, value in element.items() if key.endswith("}" + name)), "")


class XlsxBook:
    def __init__(self, archive: ZipFile, progress: grid.Progress) -> None:
        self._archive, self._progress = archive, progress
        self._parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        self._lengths = list(self._shared_lengths())

    def _events(self, part: str) -> Iterator[tuple[str, dict[str, str]]]:
        return events(self._archive, self._parts[part.lower()]) if part.lower() in self._parts else iter(())

    def _all(self, part: str, path: str) -> list[ElementTree.Element]:
        if part.lower() not in self._parts:
            return []
        return ElementTree.fromstring(self._archive.read(self._parts[part.lower()])).findall(path)

    def _targets(self, part: str) -> dict[str, str]:
        """The other parts that this one refers to."""
        folder, name = posixpath.split(part)
        links = (
            fields for tag, fields in self._events(f"{folder}/_rels/{name}.rels") if tag == "Relationship"
        )
        return {
            one["Id"]: posixpath.normpath(posixpath.join(folder, one["Target"])).lstrip("/") for one in links
        }

    def _shared_lengths(self) -> Iterator[int]:
        length = 0
        for tag, fields in self._events("xl/sharedStrings.xml"):
            length += 0 if tag else len(fields["text"])
            if tag == "/si":
                yield length
                length = 0

    def layouts(self) -> list[Layout]:
        budget, targets = Budget(), self._targets(_BOOK)
        sheets = [fields for tag, fields in self._events(_BOOK) if tag == "sheet"]
        return [self._sheet(Layout(one["name"], budget), targets[one["id"]]) for one in sheets]

    def _sheet(self, sheet: Layout, part: str) -> Layout:
        row = column = -1
        cell, inside, texts, computed = dict[str, str](), "", list[str](), False
        for tag, fields in self._events(part):
            if not tag:
                texts += [fields["text"]] * (inside in ("v", "t"))
                continue
            inside = tag
            if tag == "c":
                cell, texts, computed = fields, [], False
                row, column = place_of(cell["r"]) if "r" in cell else (row, column + 1)
            elif tag in ("f", "is"):
                computed = True
            elif tag == "/c" and (texts or computed or cell.get("t") == "str"):
                self._count_cell(sheet, cell, (row, column), "".join(texts))
            elif tag == "row":
                row, column = int(fields.get("r", row + 2)) - 1, -1
                if "ht" in fields and row < grid.MOST_ROWS:
                    sheet.heights[row] = float(fields["ht"])
                if row % 500 == 0:
                    self._progress(0, 0)
            elif tag == "sheetFormatPr":
                sheet.usual_height = float(fields.get("defaultRowHeight", 0)) or sheet.usual_height
            elif tag == "mergeCell" and ":" in fields["ref"]:
                first, last = map(place_of, fields["ref"].split(":"))
                sheet.merged.append((first, last))
            elif tag == "drawing":
                self._float_pictures(sheet, self._targets(part).get(fields["id"], ""))
        return sheet

    def _count_cell(self, sheet: Layout, cell: dict[str, str], place: tuple[int, int], text: str) -> None:
        kind = cell.get("t", "n")
        sheet.hold(place, self._lengths[int(text)] if kind == "s" else len(text))
        if "vm" in cell and (picture := self._cell_pictures.get(int(cell["vm"]))):
            sheet.pictures[place[0]].append(picture)
        elif kind == "e" or (kind == "n" and not text):
            sheet.failed[place] = text or NO_RESULT

    def _float_pictures(self, sheet: Layout, drawing: str) -> None:
        targets = self._targets(drawing)
        for anchor in self._all(drawing, "*"):
            row, below, last, end = (
                int(anchor.findtext(f"{{*}}{corner}/{{*}}{field}") or 0)
                for corner in ("from", "to")
                for field in ("row", "rowOff")
            )
            # Only whether it reaches well into the next rows matters.
            tall = sum(map(sheet.height, range(row, min(last, row + 3)))) * _UNITS_IN_A_POINT + end - below
            if (size := anchor.find("{*}ext")) is not None:
                tall = int(size.get("cy", 0))
            if (position := anchor.find("{*}pos")) is not None:
                below = int(position.get("y", 0))
            for picture in anchor.iterfind(".//{*}pic//{*}blip"):
                part = targets.get(_reference(picture, "embed"), "")
                sheet.float_picture(part, row, below / _UNITS_IN_A_POINT, tall / _UNITS_IN_A_POINT)

    @cached_property
    def _cell_pictures(self) -> dict[int, str]:
        """By a cell's `vm`. Excel's “Place in Cell” reaches a picture through five lists of positions."""
        metadata, listed = "xl/metadata.xml", "xl/richData/richValueRel.xml"
        targets = self._targets(listed)
        files = [targets.get(_reference(one), "") for one in self._all(listed, "{*}rel")]
        shapes = [
            [key.get("n") for key in one] for one in self._all("xl/richData/rdrichvaluestructure.xml", "*")
        ]
        values = [
            dict(
                zip(shapes[int(one.get("s", 0))], (part.text for part in one.iterfind("{*}v")), strict=False)
            )
            for one in self._all("xl/richData/rdrichvalue.xml", "{*}rv")
        ]
        blocks = self._all(metadata, "{*}futureMetadata[@name='XLRICHVALUE']//{*}rvb")
        found = {}
        for number, record in enumerate(self._all(metadata, "{*}valueMetadata/{*}bk/{*}rc"), start=1):
            at = int(record.get("v", 0))
            value = values[int(blocks[at].get("i", 0)) if blocks else at]
            if (position := value.get("_rvRel:LocalImageIdentifier")) is not None:
                found[number] = files[int(position)]
        return found
