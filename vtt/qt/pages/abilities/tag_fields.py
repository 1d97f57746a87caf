"""Fields for tags, which suggest the common ones and those that the library's cards have."""

from collections.abc import Iterable

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QStringListModel, Qt
from PySide6.QtGui import QFocusEvent, QMouseEvent
from PySide6.QtWidgets import QCompleter

from vtt.features.abilities.tags import known_tags, stored_tag, tag_list, tag_name
from vtt.platform.i18n import _
from vtt.qt.context.context import CardSource
from vtt.qt.widgets.fields import TextField


class _LastWord(QCompleter):
    def splitPath(self, path: str) -> list[str]:
        return [path.rpartition(",")[2].strip()]

    def pathFromIndex(self, index: QModelIndex | QPersistentModelIndex) -> str:
        field = self.widget()
        before = field.text().rpartition(",")[0] if isinstance(field, TagsField) else ""
        return ", ".join(filter(None, [before, super().pathFromIndex(index)]))


class TagField(TextField):
    def __init__(self, source: CardSource, name: str, example: str = "") -> None:
        super().__init__(name)
        self._source = source
        self.setPlaceholderText(example or name)
        self._suggestions = QStringListModel(self)
        self.setCompleter(_LastWord(self._suggestions, self))
        self.completer().setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.completer().setMaxVisibleItems(12)

    def words_for(self, value: str) -> str:
        return tag_name(value)

    def value_of(self, typed: str) -> object:
        return stored_tag(typed)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if not self._suggestions.rowCount():
            cards, concealed = self._source.library.cards(self._source.game.id), self._source.concealed()
            self._suggestions.setStringList(known_tags(one for one in cards if one.id not in concealed))
        super().focusInEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self.text():
            self.completer().setCompletionPrefix("")
            self.completer().complete()


class TagsField(TagField):
    """Several, separated by commas."""

    def __init__(self, source: CardSource) -> None:
        super().__init__(source, _("Tags"), _("Tags: fire, silver…"))
        self.setToolTip(_("What its blows are made of. A creature may be immune or vulnerable to a tag."))

    def words_for(self, value: Iterable[str]) -> str:
        return tag_list(value)

    def value_of(self, typed: str) -> object:
        return tuple(dict.fromkeys(stored_tag(word) for word in map(str.strip, typed.split(",")) if word))
