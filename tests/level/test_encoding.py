"""A file's text is read exactly in every encoding, and can be stored again in the same one."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from game.level.encoding import decode, saved_text

UNICODE = [
    (name, bom) for name in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be") for bom in (0, 1)
]


@pytest.mark.parametrize(("encoding", "marks"), UNICODE)
@settings(max_examples=40, derandomize=True, deadline=None)
@given(title=st.text())
@example(title="€5")
@example(title="é" * 40)
@example(title="\x1b")
@example(title="Привет, coding: cp1252")
def test_unicode_is_read_exactly_and_stored_again_as_it_was(encoding, marks, title):
    text = f'{{"title": "{title}"}}\r\n'
    raw = ("\ufeff" * marks + text).encode(encoding)
    saved = saved_text(raw)
    assert saved.text == text
    assert saved.bom == ("\ufeff" * marks).encode(encoding)
    assert saved.encode(text) == raw


@pytest.mark.parametrize("bom", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("title", ["€5", "Café", "é" * 40, "“Größe” — ½"])
def test_so_is_windows_1252(bom, title):
    text = f'{{"title":"{title}"}}'
    raw = bom + text.encode("cp1252")
    assert decode(raw) == text
    assert saved_text(raw).encode(text) == raw


def test_bytes_that_fit_no_encoding_are_refused():
    with pytest.raises(UnicodeDecodeError):
        decode(b'{"title": "\x81\x8d"}')
