"""Undo, full screen and the pointer's buttons are rebound as any other action is."""

from components.core.commands import Controls
from game import load_level


def rebind(window, section, slot, *keys):
    window.key("P")
    window.press("Settings and controls")
    window.press(section)
    if slot.startswith("undo"):
        window.wheel(700, 400, -20)
        window.wait(0.5)
    window.press(slot)
    window.key(*keys)


def test_undo_takes_another_chord_and_gives_up_its_own(window):
    game = window.play("tiles/sandbox")
    rebind(window, "Tiles", "undo 0 0", "LCTRL+U", "ESCAPE", "P", "T", "LCTRL+Z")
    assert len(game.state()["tiles"]) == 21
    window.key("LCTRL+U")
    assert len(game.state()["tiles"]) == 20


def test_the_full_screen_key_can_be_moved_and_given_to_another_action(window, arena):
    window.play(arena)
    rebind(window, "Keys for all modes", "@pause 0 1", "F11")
    assert not window.app.settings.fullscreen
    assert "F11 is also Full screen." in [row.warning for row in window.screen._rows()]
    window.press("@full_screen 0 0")
    window.key("F10", "ESCAPE", "F11")
    assert not window.app.settings.fullscreen and not window.screen.paused


def test_a_key_can_click_and_a_mouse_button_can_take_any_action(window, arena):
    game = window.play(arena)
    rebind(window, "Keys for all modes", "@click 0 0", "F")
    window.press("ZomZom")
    window.press("up 0 0")
    slot = window.screen.ui.routing.controls["up 0 0"].rect
    window.click(slot.cx, slot.cy)
    window.key("ESCAPE", "P")
    held = game.world.single(Controls).players[0]
    window.pointer(900, 300, down="left")
    assert (held.actions, held.buttons) == (["up"], [])
    window.pointer(900, 300, up="left")
    window.hold("F")
    assert (held.actions, held.buttons) == ([], ["left"])
    window.release("F")
    assert held.buttons == []


def open_controls(window, level):
    window.play(level)
    window.key("P")
    window.press("Settings and controls")


def left_keys(window):
    from game.ui.input.keymap import keymap_of

    levels = ("blocks/classic", "blocks/marathon", "blocks/practice")
    keymaps = (keymap_of(load_level(level), window.app.settings) for level in levels)
    return [keymap.keys(keymap.bindings[0])[0] for keymap in keymaps]


def test_each_set_of_keys_is_its_own(window):
    open_controls(window, "blocks/marathon")
    window.press("left 0 0")
    window.key("J")
    assert left_keys(window) == ["LEFT", "J", "J"]


def test_a_reset_asks_first_and_covers_one_set_of_released_keys(window):
    window.app.change_entry("keys", "blocks.0.left:LEFT", ["J"])
    window.app.change_entry("options", "blocks.das", 5)
    open_controls(window, "blocks/classic")
    window.wheel(700, 400, -20)
    window.wait(0.5)
    window.press("Reset")
    assert "Classic" in window.screen.question.words
    window.key("ESCAPE")
    assert left_keys(window) == ["J", "J", "J"]
    window.press("Reset")
    window.press("Yes, reset")
    assert (left_keys(window), window.app.settings.options) == (["LEFT", "J", "J"], {"blocks.das": 5})
