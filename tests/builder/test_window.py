import pytest
from PIL import Image

from game.files import home
from game.level import load_level

pytestmark = pytest.mark.window


def model(game, name):
    return next(piece for piece in game.state()["pieces"] if piece["name"] == name)["minos"][0]


def copies(game):
    return [piece for piece in game.state()["pieces"] if not piece["model"]]


def cell(game, column, row):
    state = game.state()
    x, y = state["target"]["origin"]
    return x + (column + 0.5) * state["mino_size"], y + (row + 0.5) * state["mino_size"]


def is_bright(pixel):
    return max(pixel) > 150


@pytest.mark.parametrize("size", [(1280, 720), (800, 700)])
def test_a_copy_is_dragged_turned_and_deleted_with_the_mouse(window, size):
    window.resize(*size)
    game = window.play("builder/sandbox")
    window.drag(model(game, "I"), (400, 400))
    assert is_bright(window.pixel(496, 400))
    window.click(400, 400, "right")
    window.wait(0.5)
    assert copies(game)[0]["minos"][3] == pytest.approx([400, 304], abs=2)
    assert (is_bright(window.pixel(400, 304)), is_bright(window.pixel(496, 400))) == (True, False)
    # Onto a button, which must not take the drop for a click.
    window.drag((400, 400), (70, 646))
    assert (copies(game), is_bright(window.pixel(400, 304))) == ([], False)
    window.key("LCTRL+Z")
    assert len(copies(game)) == 1
    window.resize(1280, 720)


def test_a_puzzle_shows_its_ghost_its_overlaps_and_its_hint_and_is_won(window):
    game = window.play({"mode": "builder", "target": ["XXXX"] * 2, "stock": {"O": 2}})
    edge, second = cell(game, -0.35, 0), cell(game, 2.3, 0.3)
    empty = window.pixel(*edge)
    window.pointer(*model(game, "O"), down="left")
    window.pointer(*cell(game, 0.4, 0))
    assert window.pixel(*edge) != empty
    window.pointer(*cell(game, 0.4, 0), up="left")
    window.wait(2)
    assert is_bright(window.pixel(*edge))

    window.key("H")
    assert game.state()["hint"]["cells"][0] == [2, 0]
    assert window.pixel(*second) != empty

    window.drag(model(game, "O"), cell(game, 1, 0))
    window.wait(2)
    assert (is_bright(window.pixel(*cell(game, 1.22, 0))), is_bright(window.pixel(*cell(game, 2.22, 0)))) == (
        False,
        True,
    )
    window.drag(cell(game, 1, 0), cell(game, 2, 0))
    window.wait(2)
    assert game.status == "won"
    assert "Play again" in window.widgets()


def test_a_picture_is_saved_exported_made_a_puzzle_and_reopened_without_losing_the_next(window):
    game = window.play("builder/sandbox")
    window.drag(model(game, "T"), (400, 300))
    saved = copies(game)
    for button in ("Save", "PNG", "Puzzle"):
        window.press(button)
    with Image.open(home() / "pictures" / "image-1.png") as image:
        assert image.size == (2 * (96 + 32), 2 * (64 + 32))
        assert image.getpixel((64, 64))[3] == 0
        assert image.getpixel((128, 128)) == (*window.pixel(400, 300 + 32), 255)
    assert load_level(home() / "levels" / "puzzle-1.json").target == (".X.", "XXX")

    window.drag(model(game, "O"), (600, 300))
    (home() / "pictures" / "cut.json").write_text('{"mode": "buil', encoding="utf-8")
    window.press("Open")
    window.press("cut")
    window.press("picture-1")
    assert [copy["minos"] for copy in copies(window.game)] == [copy["minos"] for copy in saved]
    assert len(load_level(home() / "pictures" / "picture-2.json").picture) == 2


def test_a_picture_that_cannot_be_saved_stays_on_the_table(window):
    game = window.play("builder/sandbox")
    window.drag(model(game, "T"), (400, 300))
    home().mkdir(exist_ok=True)
    (home() / "pictures").write_text("A file in the folder's place.", encoding="utf-8")
    window.key("LCTRL+S")
    assert len(copies(window.game)) == 1
    assert "Nothing was written" in window.app.toasts.waiting[0].text
