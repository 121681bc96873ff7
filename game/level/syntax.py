"""JSON as people write it: comments and trailing commas pass, and a slip is explained."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from game.level.limits import MAX_NESTING
from game.level.wording import shown

# The closing quote is optional, so that an unclosed text is passed over once and not once per quote in it.
_TEXT = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"?'
_ODD_SPACE = r"[^\S \t\n]|[\u200b-\u200d\u2060\ufeff]"
_COMMENT_SIGN = rf"/[/*]|```|{_ODD_SPACE}"
_TRAILING_COMMA = r",(?=\s*[\]}])"
_TEXT_OR_COMMENT = re.compile(rf"{_TEXT}|(?://|```)[^\n]*|/\*(?s:.*?)(?:\*/|\Z)|{_ODD_SPACE}")
_TEXT_OR_TRAILING_COMMA = re.compile(rf"{_TEXT}|{_TRAILING_COMMA}")
_HUGE = re.compile(r"\d{99}")
_TEXT_OR_BRACKET = re.compile(rf"{_TEXT}|[\[\]{{}}]")
_NOT_BRACKETS = re.compile(rf'{_TEXT}|[^"\[\]{{}}]+')
_WORD = re.compile(r"[^\s,:\[\]{}\"]+")
_LAST_TOKEN = re.compile(r'(?:"[^"]*"|[^\s,:\[\]{}"]+|.)\Z')
_CURLY_QUOTES = "\u201c\u201d\u201e\u2018\u2019\u00ab\u00bb"
_DEPTH_CHANGE = (("[", 1), ("{", 1), ("]", -1), ("}", -1))
_MOST_SLIPS = 10

NESTED_TOO_DEEP = f"Lists and objects are nested too deeply here. The nesting limit is {MAX_NESTING}."


@dataclass(frozen=True, slots=True)
class Slip:
    """A fault of syntax. `mended` is the text without it of the same length, if the cure is plain."""

    offset: int
    message: str
    mended: str | None = None


@dataclass(frozen=True, slots=True)
class Parsed:
    """`strict` is plain JSON with every value where it was, or None if the text makes no sense."""

    data: Any
    strict: str | None
    slips: tuple[Slip, ...]


def parse(text: str, make_object: Callable[[list[tuple[str, Any]]], Any]) -> Parsed:
    """Reads JSON with comments and trailing commas, going on past the slips whose meaning is plain."""
    slips: list[Slip] = []
    strict: str | None = _made_strict(text)
    if strict and (offset := _too_deep(strict)) is not None:
        return Parsed(None, None, (Slip(offset, NESTED_TOO_DEEP),))
    while strict is not None and len(slips) < _MOST_SLIPS:
        try:
            return Parsed(decoder(strict, make_object).decode(strict), strict, tuple(slips))
        except json.JSONDecodeError as error:
            slips.append(_explain(strict, error))
            strict = slips[-1].mended
        except RecursionError:
            return Parsed(None, None, (*slips, Slip(0, NESTED_TOO_DEEP)))
    return Parsed(None, None, tuple(slips))


def decoder(text: str, make_object: Callable[[list[tuple[str, Any]]], Any]) -> json.JSONDecoder:
    # Python refuses to read an integer of thousands of digits; as a float it is merely out of range.
    return json.JSONDecoder(object_pairs_hook=make_object, parse_int=_number if _HUGE.search(text) else None)


def _number(digits: str) -> float:
    return float(digits) if _HUGE.search(digits) else int(digits)


def without_comments(text: str) -> str:
    """The text with spaces in place of comments, pasted code fences and odd spaces."""
    # Looking first spares a large plain file a call for each text in it.
    return _TEXT_OR_COMMENT.sub(_blank, text) if re.search(_COMMENT_SIGN, text) else text


def _made_strict(text: str) -> str:
    """Trailing commas become spaces too."""
    text = without_comments(text)
    return _TEXT_OR_TRAILING_COMMA.sub(_blank, text) if re.search(_TRAILING_COMMA, text) else text


def _blank(match: re.Match[str]) -> str:
    found = match[0]
    unclosed_comment = found.startswith("/*") and not found[2:].endswith("*/")
    return found if found[0] == '"' or unclosed_comment else " " * len(found)


def _too_deep(text: str) -> int | None:
    change = dict(_DEPTH_CHANGE)
    if max(accumulate(map(change.__getitem__, _NOT_BRACKETS.sub("", text))), default=0) <= MAX_NESTING:
        return None
    depth = 0
    for token in _TEXT_OR_BRACKET.finditer(text):
        depth += change.get(token[0], 0)
        if depth > MAX_NESTING:
            return token.start()
    return None


def _explain(text: str, error: json.JSONDecodeError) -> Slip:
    at = error.pos
    if error.msg.startswith(("Unterminated", "Invalid")):
        return _inside_text(text, error)
    if at >= len(text):
        return _unclosed(text)
    if slip := _foreign_character(text, at):
        return slip
    if error.msg.startswith("Extra data"):
        return Slip(at, "The level has already ended here. Is there one closing bracket too many above?")
    if error.msg.startswith("Expecting ':'"):
        end, last = _last_token(text, at)
        mended = _replaced(text, at, ":") if text[at] == "=" else None
        return Slip(end, f"A colon is missing after {last}.", mended)
    if error.msg.startswith("Expecting ','"):
        return _after_value(text, at)
    return _no_value(text, at, wants_key=error.msg.startswith("Expecting property"))


def _inside_text(text: str, error: json.JSONDecodeError) -> Slip:
    at = error.pos
    if "escape" in error.msg:
        at = text.rfind("\\", 0, at + 1)
        return Slip(
            at, "A backslash starts an escape in JSON. In a path, write / instead.", _replaced(text, at, "/")
        )
    if text[at] not in '"\n':
        what = "a tab" if text[at] == "\t" else "a control character"
        return Slip(at, f"A text cannot hold {what}. Use a space.", _replaced(text, at, " "))
    line = text[text.rfind("\n", 0, at) + 1 : at]
    if any(quote in line for quote in _CURLY_QUOTES):
        return Slip(at, 'This line has curly quotes. Use straight ones: ".')
    return Slip(
        at, 'A closing quote is missing on this line. A text ends with " on the line where it starts.'
    )


def _foreign_character(text: str, at: int) -> Slip | None:
    if text[at] in _CURLY_QUOTES + "'":
        kind, quotes = ("single", "'") if text[at] == "'" else ("curly", _CURLY_QUOTES)
        line = text[at:].partition("\n")[0]
        mended = _replaced(text, at, re.sub(f"[{quotes}]", '"', line))
        return Slip(at, f'These are {kind} quotes. Use straight double ones: ".', mended)
    if text[at] in "\u2212\u2013\u2014":
        return Slip(at, "This is a typographic dash. Use a plain minus: -.", _replaced(text, at, "-"))
    if text.startswith("/*", at):
        return Slip(at, "This comment never ends. Close it with */.")
    if text[at] == "#":
        return Slip(at, 'A comment starts with //, and a colour such as "#ff8800" needs quotes.')
    if text.startswith(("<<<<<<<", "=======", ">>>>>>>"), at):
        return Slip(at, "This is the mark of a merge conflict. Keep one version, and delete the marks.")
    return None


def _after_value(text: str, at: int) -> Slip:
    end, last = _last_token(text, at)
    if text[at] in "]}":
        opening, wanted = _innermost_open(text[:at])
        line = text.count("\n", 0, opening) + 1
        return Slip(
            at, f"The {text[opening]} on line {line} must be closed with {wanted} before this {text[at]}."
        )
    if text[at] == ":":
        return Slip(at, f"A colon cannot follow {last}. Is a bracket or a comma missing before it?")
    if text[at] == ";":
        return Slip(at, "Use a comma here, not a semicolon.", _replaced(text, at, ","))
    if end == at and last[-1].isdigit() and (rest := _WORD.match(text, at)):
        return Slip(at, f"{shown(last + rest[0])} is not a number. Write one like 12 or 0.5, with no unit.")
    return Slip(end, f"A comma is missing after {last}.", _replaced(text, end, ",") if end < at else None)


def _no_value(text: str, at: int, wants_key: bool) -> Slip:
    word = _WORD.match(text, at)
    if word is None:
        if text[at] == "," and _last_token(text, at)[1] == ",":
            return Slip(at, "There is one comma too many here.", _replaced(text, at, " "))
        return Slip(at, f"{'A key in quotes' if wants_key else 'A value'} is missing before this {text[at]}.")
    if wants_key and word[0].isdigit() and text[at - 1] == "," and text[at - 2].isdigit():
        return Slip(at - 1, "A number has a point for decimals and no commas: 1.5, or 1000.")
    if wants_key:
        return Slip(at, f"A key needs double quotes: {shown(word[0])}.")
    if meant := {"true": "true", "false": "false", "null": "null", "none": "null"}.get(word[0].lower()):
        return Slip(at, f"Write {meant}, not {word[0]}.", _replaced(text, at, meant))
    if word[0][0] in "+-.":
        return Slip(at, f"{shown(word[0])} is not a number. Write one like 12, -3 or 0.5.")
    if not text[:at].strip():
        return Slip(at, 'This is not JSON. A level starts with {, as in {"mode": "blocks"}.')
    return Slip(at, f"A text needs double quotes: {shown(word[0])}.")


def _unclosed(text: str) -> Slip:
    opening, wanted = _innermost_open(text)
    return Slip(opening, f"The file ends before this is closed. A {wanted} is missing.")


def _innermost_open(text: str) -> tuple[int, str]:
    """Where the last bracket still open stands, and the bracket that would close it."""
    opened = [0]
    for token in _TEXT_OR_BRACKET.finditer(text):
        if token[0] in ("[", "{"):
            opened.append(token.start())
        elif token[0] in ("]", "}") and len(opened) > 1:
            opened.pop()
    return opened[-1], "]" if text.startswith("[", opened[-1]) else "}"


def _last_token(text: str, at: int) -> tuple[int, str]:
    """Where the token before `at` ends, and the token."""
    end = len(text[:at].rstrip())
    token = _LAST_TOKEN.search(text[max(0, end - 60) : end])
    return end, token[0] if token else "this"


def _replaced(text: str, at: int, new: str) -> str:
    return text[:at] + new + text[at + len(new) :]
