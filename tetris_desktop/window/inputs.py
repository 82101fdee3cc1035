"""What the keyboard and the controllers mean."""

from collections.abc import Hashable

import pygame
from pygame._sdl2 import controller

from tetris_desktop import keys
from tetris_desktop.hands import Hands

_NAMED_KEYS = {
    pygame.K_LEFT: "Left",
    pygame.K_RIGHT: "Right",
    pygame.K_DOWN: "Down",
    pygame.K_UP: "Up",
    pygame.K_SPACE: "Space",
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
    pygame.K_TAB: "Tab",
}
# Letters go by where they are on a US keyboard, whatever the layout makes of them.
_PLACES = {getattr(pygame, "KSCAN_" + letter): letter for letter in keys.LETTERS}
_SHORTCUT = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI

_PAD_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_A: "a",
    pygame.CONTROLLER_BUTTON_B: "b",
    pygame.CONTROLLER_BUTTON_BACK: "select",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "select",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "select",
    pygame.CONTROLLER_BUTTON_START: "start",
}
_PAD_AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: {-1: "left", 1: "right"},
    pygame.CONTROLLER_AXIS_LEFTY: {-1: "up in menus", 1: "down"},
}
_PAD_NAMES = keys.NAMES | {"up": "UP", "a": "A", "b": "B", "select": "L/R", "start": "START"}
_AXIS_PRESS, _AXIS_RELEASE = 18000, 12000


def letter_names() -> dict[str, str]:
    """For each of a US keyboard's letters that the game uses, what is in its place on this one."""
    # pygame looks a character's place up only to index this class, so it is given places to find.
    place_of = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
    found = {place_of[code]: chr(code).upper() for code in range(ord("!"), ord("~") + 1)}
    return {letter: found.get(place, letter) for place, letter in _PLACES.items()}


def key_names() -> dict[str, str]:
    """What to call each role's key, under this keyboard's layout."""
    letters = letter_names()
    return {role: letters.get(name, name) for role, name in keys.NAMES.items()}


class Inputs:
    """Passes events on to the hands. The game's screens name whichever device was used last."""

    def __init__(self, hands: Hands) -> None:
        self.names = letter_names()
        self._key_names = key_names()
        self._hands = hands
        self._pads: dict[int, controller.Controller] = {}  # one reports only while it is open
        self._pad_in_use: int | None = None
        pygame.key.stop_text_input()  # or an input method would take the letters
        controller.init()

    def handle(self, event: pygame.Event) -> None:
        """Act on one event, of any kind."""
        hands = self._hands
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP:
                self._key(event)
            case pygame.KEYMAPCHANGED:
                self.names, self._key_names = letter_names(), key_names()
            case pygame.WINDOWFOCUSLOST | pygame.WINDOWMINIMIZED:
                hands.look_away()
            case pygame.CONTROLLERDEVICEADDED:
                self._open_pad(event.device_index)
            case pygame.CONTROLLERDEVICEREMOVED:
                self._pads.pop(event.instance_id, None)
                if event.instance_id == self._pad_in_use:
                    hands.look_away()
            case pygame.CONTROLLERBUTTONDOWN if event.button in _PAD_BUTTONS:
                self._press_pad(event.instance_id, event.button, _PAD_BUTTONS[event.button])
            case pygame.CONTROLLERBUTTONUP:
                hands.release((event.instance_id, event.button))
            case pygame.CONTROLLERAXISMOTION:
                for sign, action in _PAD_AXES.get(event.axis, {}).items():
                    if event.value * sign > _AXIS_PRESS:
                        self._press_pad(event.instance_id, action, action)
                    elif event.value * sign < _AXIS_RELEASE:
                        hands.release((event.instance_id, action))

    def _key(self, event: pygame.Event) -> None:
        key = _NAMED_KEYS.get(event.key) or _PLACES.get(event.scancode)
        if not key:
            return
        if event.type == pygame.KEYUP:
            self._hands.release(key)
        elif not pygame.key.get_mods() & _SHORTCUT:
            self._pad_in_use = None
            self._hands.name_keys(self._key_names)
            self._hands.press(key, keys.ACTIONS[key])

    def _press_pad(self, pad: int, control: Hashable, action: str) -> None:
        self._pad_in_use = pad
        self._hands.name_keys(_PAD_NAMES)
        self._hands.press((pad, control), action)

    def _open_pad(self, index: int) -> None:
        try:
            pad = controller.Controller(index)
        except pygame.error:
            return  # It has been pulled out again already.
        self._pads[pad.as_joystick().get_instance_id()] = pad
