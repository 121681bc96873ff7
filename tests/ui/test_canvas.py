"""What the drawing kit and the widgets put on screen."""

import numpy as np
import pytest

from game.ui.layout import Camera, Rect
from game.ui.theme import HUES, Theme

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
BACKGROUND = Theme().background[:3]


def drawn(window, draw, size=(1280, 720)):
    return window.window.picture(lambda: draw(window.app.canvas), size)


def covered(picture):
    rows, columns = np.nonzero((np.asarray(picture) != BACKGROUND).any(axis=2))
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


@pytest.mark.parametrize("rect", [Rect(20, 10, 50, 16), Rect(20, 10, 500, 300)], ids=["small", "large"])
@pytest.mark.parametrize("zoom", [0.5, 1, 1.5])
def test_a_box_covers_exactly_its_pixels_at_any_size(window, rect, zoom):
    picture = drawn(window, lambda canvas: canvas.rect(rect, RED), (int(1280 * zoom), int(720 * zoom)))
    assert covered(picture) == tuple(edge * zoom for edge in (rect.x, rect.y, rect.right, rect.bottom))
    assert {color for _, color in picture.getcolors()} == {BACKGROUND, RED[:3]}


def test_later_calls_cover_earlier_ones_whatever_their_kind(window):
    def draw(canvas):
        canvas.rect(Rect(0, 0, 600, 600), RED, radius=20)
        canvas.circles(np.full(100, 300), 300, 100, GREEN)
        canvas.icon("square", 300, 300, 60, BLUE)

    picture = drawn(window, draw)
    assert [picture.getpixel((x, 300)) for x in (100, 230, 300)] == [RED[:3], GREEN[:3], BLUE[:3]]
    assert picture.getpixel((1, 1)) == BACKGROUND


def test_a_camera_places_and_clips_and_angles_run_counter_clockwise(window):
    def draw(canvas):
        with canvas.camera(Camera.on(0, 0, zoom=2, frame=Rect(100, 100, 200, 200))):
            canvas.rect(Rect.around(0, 0, 400, 10), RED, angle=45)

    picture = drawn(window, draw)
    assert covered(picture) == (100, 100, 300, 300)
    assert (picture.getpixel((280, 120)), picture.getpixel((280, 280))) == (RED[:3], BACKGROUND)


def test_text_stays_inside_its_width_whatever_it_holds(window):
    text = "Ünïcödé Привет \x1b[31m\n漢 \ud800" + "long " * 1000
    left, _, right, _ = covered(drawn(window, lambda canvas: canvas.text(text, 100, 100, width=300)))
    assert left >= 100 and 370 < right <= 401


def test_text_is_the_same_after_the_glyph_atlas_has_filled(window):
    def crowd_out(canvas):
        for size in range(300, 308):
            canvas.text("ABCDEFGHMNOQW", 0, -900, size=size)
        canvas.text("Fivefold", 100, 100)

    before = drawn(window, lambda canvas: canvas.text("Fivefold", 100, 100))
    restarts = window.app.canvas._masks._restarts
    assert drawn(window, crowd_out).tobytes() == before.tobytes()
    assert window.app.canvas._masks._restarts > restarts


def test_a_field_is_edited_and_a_slider_dragged(window):
    from game.ui.screen import Screen

    values = {"count": "12", "share": 0.0}

    class Form(Screen):
        def draw(self, canvas):
            count, share = Rect(100, 100, 220, 92).rows(2)
            self.ui.field(
                count,
                "count",
                values["count"],
                lambda text: values.update(count=text),
                limit=5,
                on_submit=lambda: values.update(sent=values["count"]),
            )
            self.ui.slider(share, "share", values["share"], lambda value: values.update(share=value))

    window.show(Form(window.app))
    window.press("count")
    assert "sent" not in values
    window.type("wasd12")
    window.key("LEFT", "BACKSPACE", "HOME", "DELETE", "ENTER")
    window.drag((120, 170), (260, 600))
    assert values == {"count": "as1", "sent": "as1", "share": 0.75}


def luminance(color):
    linear = [((part / 255 + 0.055) / 1.055) ** 2.4 if part > 10 else part / 3294 for part in color[:3]]
    return np.dot(linear, (0.2126, 0.7152, 0.0722)) + 0.05


@pytest.mark.parametrize("colorblind", [False, True])
def test_words_have_the_contrast_that_wcag_asks_for(colorblind):
    for hue in HUES:
        theme = Theme(hue, colorblind)
        pairs = [(theme.accent, theme.ink), (theme.accent, theme.surface), (theme.muted, theme.raised)]
        pairs += [(theme.faint, theme.surface), (theme.danger, theme.surface)]
        assert min(luminance(light) / luminance(dark) for light, dark in pairs) >= 4.5


def test_chinese_and_japanese_are_drawn_in_a_system_font_that_has_them():
    from game.ui.render import fonts

    if not any(fonts._has(file, "城") for file in fonts._system_fonts()):
        pytest.skip("This system has no font with Chinese characters.")
    drawn = {bytes(fonts.font(fonts.glyph(each, "bold")[0], 24).getmask(each)) for each in "城池の"}
    assert len(drawn) == 3


def test_an_image_can_enter_the_atlas_just_as_its_twin_is_collected(window, monkeypatch):
    from PIL import Image

    from game.ui.render.images import Images
    from game.ui.textures import texture_of

    images, atlas = Images(window.window.ctx), window.window.ctx.default_atlas
    first, second, third = (texture_of(Image.new("RGBA", (5, 7), (1, 2, 3, 255))) for _ in range(3))
    assert images.atlas_id(first) == images.atlas_id(second)
    twins, has_texture = [first, second], atlas.has_texture
    del first, second
    monkeypatch.setattr(atlas, "has_texture", lambda texture: twins.clear() or has_texture(texture))
    assert images.atlas_id(third) >= 0
    assert not twins
