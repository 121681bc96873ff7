"""Edits JSON as text, so that whatever an edit does not concern stays as it was written."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from game.level.faults import KeyPath
from game.level.syntax import decoder, parse, without_comments

_LINE_WIDTH = 100
_GAP = re.compile(r"[\s,:]*")
_INDENT = re.compile(r"[ \t]*")
_FIRST_INDENT = re.compile(r'[\r\n]([ \t]+)"')
_LINE_END = re.compile(r"\r\n|\r|\n")
_NOTE = "//"

# The text from one offset to another, and what replaces it.
Patch = tuple[int, int, str]
# A member to add: its key, or None in a list, and its value.
Addition = tuple[str | None, Any]


class Span(NamedTuple):
    """A member of a list or an object. It starts at its key, if it has one."""

    key: str | int
    start: int
    value_start: int
    end: int
    value: Any


class JsonText:
    """One version of a file's text. `data` is None, and `slips` says why, if its syntax is broken.

    Each edit returns the new text. A path that leads nowhere raises `LookupError`.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        # These copies keep every offset. In `_bare` a line end is always outside a comment.
        plain = text.replace("\r\n", " \n").replace("\r", "\n").replace("\x1a", " ")
        self.repeats_a_key = False
        parsed = parse(plain, self._object)
        self.slips = parsed.slips
        self.data = None if parsed.slips else parsed.data
        self._strict, self._bare = parsed.strict or "", without_comments(plain)
        self._decode = decoder(plain, self._object).raw_decode
        self._line_end = found[0] if (found := _LINE_END.search(text)) else "\n"
        self._indent_step = found[1] if (found := _FIRST_INDENT.search(text)) else "  "

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        """As the loader reads it: without notes, and with the first of two equal keys."""
        members: dict[str, Any] = {}
        for key, value in pairs:
            if key in members:
                self.repeats_a_key = True
            elif not key.startswith(_NOTE):
                members[key] = value
        return members

    def with_value(self, path: KeyPath, value: Any) -> str:
        span, missing = self._nearest(path)
        if not missing:
            return self._replace(span, path, value)
        for step in reversed(missing[1:]):
            value = _holding(step, value, path)
        step = missing[0]
        if isinstance(span.value, dict) and isinstance(step, str):
            return self._add(span, len(self._members(span)), [(step, value)])
        if isinstance(span.value, list) and step == len(span.value):
            return self._add(span, len(span.value), [(None, value)])
        if isinstance(span.value, dict | list):
            raise _missing(path)
        return self._patched([self._rewrite(span, _holding(step, value, path))])

    def with_item(self, path: KeyPath, value: Any) -> str:
        """`path` ends in the index that the new item will have."""
        span, missing = self._nearest(path[:-1])
        if not path or not isinstance(index := path[-1], int):
            raise _missing(path)
        if missing or span.value is None:
            return self.with_value(path, value)
        if not isinstance(span.value, list) or not -len(span.value) <= index <= len(span.value):
            raise _missing(path)
        return self._add(span, index + len(span.value) * (index < 0), [(None, value)])

    def without(self, path: KeyPath) -> str:
        span, missing = self._nearest(path)
        if missing or not path:
            raise _missing(path)
        parent, _ = self._nearest(path[:-1])
        return self._remove(parent, [span.key])

    def with_key(self, path: KeyPath, name: str) -> str:
        span = self._span(path)
        if not path or not isinstance(span.key, str):
            raise _missing(path)
        return self._patched([(span.start, self._decode(self._strict, span.start)[1], _line(name))])

    def with_swapped(self, first: KeyPath, second: KeyPath) -> str:
        """Two members of one list or object change places, each with the comments inside it."""
        one, other = sorted(map(self._span, (first, second)), key=lambda span: span.start)
        if one == other:
            return self.text
        pairs = ((one, other), (other, one))
        return self._patched([(old.start, old.end, self.text[new.start : new.end]) for old, new in pairs])

    def text_at(self, path: KeyPath) -> str:
        """A value as it is written, or nothing if it is not."""
        span, missing = self._nearest(path)
        return "" if missing else self.text[span.value_start : span.end]

    # Finding

    def _span(self, path: KeyPath) -> Span:
        span, missing = self._nearest(path)
        if missing:
            raise _missing(path)
        return span

    def _nearest(self, path: KeyPath) -> tuple[Span, KeyPath]:
        """The last value on the path that is written, and the rest of the path."""
        start = self._past_gap(0)
        span = Span("", start, start, len(self._strict.rstrip()), self.data)
        for depth, step in enumerate(path):
            if isinstance(step, int) and step < 0 and isinstance(span.value, list):
                step += len(span.value)
            member = next((each for each in self._members(span) if each.key == step), None)
            if member is None:
                return span, path[depth:]
            span = member
        return span, ()

    def _members(self, span: Span) -> list[Span]:
        members: list[Span] = []
        at = self._past_gap(span.value_start + 1)
        while isinstance(span.value, dict | list) and at < span.end - 1:
            key, value_start = len(members), at
            if isinstance(span.value, dict):
                key, end = self._decode(self._strict, at)
                value_start = self._past_gap(end)
            value, end = self._decode(self._strict, value_start)
            members.append(Span(key, at, value_start, end, value))
            at = self._past_gap(end)
        return members

    def _past_gap(self, at: int) -> int:
        return gap.end() if (gap := _GAP.match(self._strict, at)) else at

    def _comma_after(self, member: Span) -> int:
        """Its offset, or -1."""
        return self._bare.find(",", member.end, self._past_gap(member.end))

    def _indent_at(self, at: int) -> str:
        return found[0] if (found := _INDENT.match(self.text, self._bare.rfind("\n", 0, at) + 1)) else ""

    # Changing

    def _replace(self, span: Span, path: KeyPath, value: Any) -> str:
        """Changes only what differs, so that the comments inside a list or an object survive."""
        reshaped: list[tuple[KeyPath, Any]] = []
        text = self._patched(list(self._differences(span, path, value, reshaped)))
        for where, wanted in reshaped:
            text = JsonText(text)._reshape(where, wanted)
        return text

    def _differences(
        self, span: Span, path: KeyPath, value: Any, reshaped: list[tuple[KeyPath, Any]]
    ) -> Iterator[Patch]:
        """The patches of single values. What gains or loses members is added to `reshaped` instead."""
        old = span.value
        if _same(old, value):
            return
        if type(old) is not type(value) or not isinstance(old, dict | list):
            yield self._rewrite(span, value)
        elif len(old) != len(value) or (isinstance(old, dict) and old.keys() != value.keys()):
            reshaped.append((path, value))
        else:
            for member in self._members(span):
                if isinstance(old, list) or member.key in old:
                    yield from self._differences(member, (*path, member.key), value[member.key], reshaped)

    def _reshape(self, path: KeyPath, value: Any) -> str:
        """Removes or adds members, and then goes on to the rest of the difference."""
        span, _ = self._nearest(path)
        old = span.value
        if isinstance(old, dict):
            gone = [key for key in old if key not in value]
            new: list[Addition] = [(key, item) for key, item in value.items() if key not in old]
            text = self._remove(span, gone) if gone else self._add(span, len(self._members(span)), new)
        else:
            shorter, alike = min(len(old), len(value)), 0
            while alike < shorter and _same(old[-1 - alike], value[-1 - alike]):
                alike += 1
            at, extra = shorter - alike, len(value) - len(old)
            if extra < 0:
                text = self._remove(span, range(at, at - extra))
            else:
                text = self._add(span, at, [(None, item) for item in value[at : at + extra]])
        return JsonText(text).with_value(path, value)

    def _rewrite(self, span: Span, value: Any) -> Patch:
        return span.value_start, span.end, self._written((None, value), self._indent_at(span.start))

    def _add(self, span: Span, index: int, additions: Sequence[Addition]) -> str:
        members, inside = self._members(span), span.value_start + 1
        if not self.text[inside : span.end - 1].strip():
            whole = dict(additions) if isinstance(span.value, dict) else [item for _, item in additions]
            return self._patched([self._rewrite(span, whole)])
        before = members[index - 1] if index else None
        after = members[index] if index < len(members) else None
        comma = self._comma_after(before) if before else -1
        gap = comma + 1 if comma >= 0 else before.end if before else inside
        # The new lines follow a comment that ends the line before, and precede one above the next member.
        line_end = self._bare.find("\n", gap, after.start if after else span.end)
        neighbour = after or before
        indent = self._indent_at((neighbour or span).start) + ("" if neighbour else self._indent_step)
        items = [self._written(each, indent) for each in additions]
        if line_end >= 0 and (neighbour is None or "\n" in self._bare[inside : neighbour.start]):
            line_end -= self.text.startswith("\r\n", line_end - 1)
            lines = ",".join(self._line_end + indent + item for item in items)
            patches = [(before.end, before.end, ",")] if before and comma < 0 else []
            return self._patched([*patches, (line_end, line_end, lines + "," * bool(after or comma >= 0))])
        if before:
            return self._patched([(before.end, before.end, ", " + ", ".join(items))])
        at = after.start if after else inside
        return self._patched([(at, at, ", ".join(items) + ", " * bool(after))])

    def _remove(self, span: Span, keys: Iterable[str | int]) -> str:
        """Comments beside the members stay."""
        members, gone = self._members(span), set(keys)
        kept = [each for each in members if each.key not in gone]
        cuts = []
        for member in members:
            if member.key in gone:
                cuts.append((member.start, member.end))
            last_now = bool(kept) and member is kept[-1] and self._comma_after(members[-1]) < 0
            if (member.key in gone or last_now) and (comma := self._comma_after(member)) >= 0:
                cuts.append((comma, comma + 1))
        joined: list[tuple[int, int]] = []
        for start, end in cuts:
            touches = joined and not self.text[joined[-1][1] : start].strip(" \t")
            joined.append((joined.pop()[0] if touches else start, end))
        return self._patched([self._with_its_space(*cut) for cut in joined])

    def _with_its_space(self, start: int, end: int) -> Patch:
        """Widens a cut to the spaces that it would leave over, or to its line if that would be blank."""
        line = self._bare.rfind("\n", 0, start) + 1
        before = self.text[line:start]
        after = found.end() if (found := _INDENT.match(self.text, end)) else end
        if line_end := _LINE_END.match(self.text, after):
            return (line + len(before.rstrip()), after, "") if before.strip() else (line, line_end.end(), "")
        return start, end if self.text[start] == "," else after, ""

    def _written(self, addition: Addition, indent: str) -> str:
        key, value = addition
        text = ("" if key is None else f"{_line(key)}: ") + laid_out(value, indent, self._indent_step)
        return text.replace("\n", self._line_end)

    def _patched(self, patches: Sequence[Patch]) -> str:
        """The patches are in order, and do not overlap."""
        parts: list[str] = []
        at = 0
        for start, end, new in patches:
            parts += self.text[at:start], new
            at = end
        return "".join(parts) + self.text[at:]


def _same(old: Any, new: Any) -> bool:
    """Equal as JSON, where true is not 1."""
    if isinstance(old, list) and old == new:
        return all(map(_same, old, new))
    if isinstance(old, dict) and old == new:
        return all(_same(item, new[key]) for key, item in old.items())
    return bool(old == new) and isinstance(old, bool) == isinstance(new, bool)


def _holding(step: str | int, value: Any, path: KeyPath) -> Any:
    if isinstance(step, int) and step != 0:
        raise _missing(path)
    return {step: value} if isinstance(step, str) else [value]


def _missing(path: KeyPath) -> LookupError:
    kind = IndexError if path and isinstance(path[-1], int) else KeyError
    return kind(f"The level has no place {list(path)}.")


def _line(value: Any) -> str:
    if isinstance(value, dict) and value:
        return "{ " + ", ".join(f"{_line(key)}: {_line(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_line, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def laid_out(value: Any, indent: str = "", step: str = "  ", *, whole: bool = False) -> str:
    """What is short on one line, and each row of a picture on its own. A `whole` file is never one line."""
    line = _line(value)
    if not value or not isinstance(value, dict | list):
        return line
    is_picture = isinstance(value, list) and all(
        isinstance(row, str) and len(row) == len(value[0]) > 2 for row in value
    )
    if len(indent + line) < _LINE_WIDTH and not (whole or (is_picture and len(value) > 1)):
        return line
    inner = indent + step
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + laid_out(item, inner, step) for item in value) + f"\n{indent}]"
    members = (f"{inner}{_line(key)}: {laid_out(item, inner, step)}" for key, item in value.items())
    return "{\n" + ",\n".join(members) + f"\n{indent}}}"
