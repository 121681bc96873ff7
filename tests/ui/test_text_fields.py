"""Typing, selecting and the clipboard in a field, by real keys and clicks."""

import pytest

from game.ui.layout import Rect

BOX = Rect(100, 100, 300, 110)


@pytest.fixture
def field(window):
    from game.ui.screen import Screen

    class Form(Screen):
        def draw(self, canvas):
            self.ui.field(BOX, "text", self.text, lambda text: setattr(self, "text", text), **self.options)

    def shown(text, **options):
        form = Form(window.app)
        form.text, form.options = text, {"limit": 200, "default": True} | options
        window.show(form)
        window.draw()
        window.frames()
        return form

    return shown


def before(window, text):
    """The point in a one-line field that follows `text`."""
    return BOX.x + 10 + window.app.canvas.measure(text), BOX.cy


def test_words_are_jumped_selected_cut_and_pasted(window, field):
    form = field("жил two, three")
    window.key("HOME", "LCTRL+LSHIFT+RIGHT", "LCTRL+X", "DELETE", "END", "LCTRL+LEFT", "LCTRL+V")
    assert form.text == "two, жилthree"
    window.key("LSHIFT+END", "LCTRL+C", "LCTRL+BACKSPACE", "LCTRL+BACKSPACE", "HOME", "LCTRL+V")
    assert form.text == "threetwo, "


def test_the_pointer_puts_the_caret_and_selects(window, field):
    form = field("north gate opens")
    window.click(*before(window, "north"))
    window.type("ern")
    window.drag(before(window, "northern gate"), before(window, "northern gate opens"))
    window.key("DELETE")
    for _ in range(2):
        window.click(*before(window, "northern ga"))
    window.type("door")
    assert form.text == "northern door"


def test_any_script_is_kept_and_an_accent_goes_with_its_letter(window, field):
    form, text = field(""), "門\u3000می\u200cشود नमस्ते e\u0301"
    window.window.set_clipboard_text(f"{text}\x07\r\n")
    window.key("LCTRL+V")
    assert form.text == text
    window.key("BACKSPACE")
    assert form.text == text[:-2]
    window.draw()


def test_story_text_has_several_lines(window, field):
    form = field("Run.", multiline=True)
    window.key("END", "ENTER")
    window.type("Hide.")
    window.key("UP", "HOME")
    window.type("1 ")
    window.key("DOWN", "END", "BACKSPACE")
    assert form.text == "1 Run.\nHide"


def test_a_paste_stops_at_the_limit(window, field):
    form = field("abc", limit=5)
    window.key("LCTRL+C", "END", "LCTRL+V")
    assert form.text == "abcab"
