"""The simulator's window: the panel, the lights, a legend of the keys, and the sound."""

import os
import sys
from collections.abc import Callable, Sequence

import pygame
from pygame._sdl2 import controller

from tetris_desktop.hands import Hands
from tetris_desktop.sim import Simulator

_KEYS = {
    "left": (pygame.K_LEFT, pygame.K_a),
    "right": (pygame.K_RIGHT, pygame.K_d),
    "down": (pygame.K_DOWN, pygame.K_s),
    "up": (pygame.K_SPACE,),
    "turn or up": (pygame.K_UP, pygame.K_w),
    "a": (pygame.K_x,),
    "b": (pygame.K_z,),
    "select": (pygame.K_c,),
    "start": (pygame.K_p,),
    "pause or choose": (pygame.K_RETURN, pygame.K_KP_ENTER),
    "pause or back": (pygame.K_ESCAPE,),
    "spare": (pygame.K_TAB,),
}
_KEY_ACTIONS = {key: action for action, keys in _KEYS.items() for key in keys}
_PAD_ACTIONS = {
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
_AXIS_ACTIONS = {
    pygame.CONTROLLER_AXIS_LEFTX: {-1: "left", 1: "right"},
    pygame.CONTROLLER_AXIS_LEFTY: {-1: "up in menus", 1: "down"},
}
_AXIS_PRESS, _AXIS_RELEASE = 18000, 12000

# Role; its keys in play; its keys in menus; and how a board without it manages.
_LEGEND = (
    ("left", "Left, A", "Left, A", ""),
    ("right", "Right, D", "Right, D", ""),
    ("down", "Down, S", "Down, S", ""),
    ("up", "Space", "Up, W", "{} twice"),
    ("a", "Up, X, W", "Enter, X", ""),
    ("b", "Z", "Esc, Z", ""),
    ("select", "C", "C", "{} held"),
    ("start", "Enter, P", "P", "{} + {}"),
    ("spare", "Tab", "Tab", ""),
)
_MARGIN, _LEGEND_WIDTH, _LINE = 20, 250, 28
_LEAST_HEIGHT = 400
_CASE, _INK, _FAINT, _LIT = (34, 36, 44), (226, 228, 235), (140, 144, 158), (255, 204, 64)
_Line = tuple[str, str, tuple[int, int, int]]  # of the legend: keys, what they do, colour
_LONGEST_FRAME_MS = 50  # After a stall, such as dragging the window, the game does not catch up.


def available() -> bool:
    """Whether a window can be opened where somebody will see it."""
    try:
        pygame.display.init()
    except pygame.error:
        return False
    unseen = pygame.display.get_driver() in ("dummy", "offscreen")
    return not unseen or "SDL_VIDEODRIVER" in os.environ


def close() -> None:
    """Make `play` return after this frame."""
    pygame.event.post(pygame.Event(pygame.QUIT))


def play(
    sim: Simulator, run: Callable[[int], bytes], legend: Sequence[tuple[str, str]] = ()
) -> None:
    """Show `sim` until the window is closed. `run(ms)` advances it and returns its sound.

    A `legend` of keys and what they do replaces the list of the board's buttons.
    """
    try:
        hands = Hands(sim)
        view, speaker, clock = _View(sim, hands, legend), _Speaker(sim), pygame.time.Clock()
        controller.init()
        pads = []  # A pad reports only while it is open.
        while True:
            elapsed = clock.tick(60)
            for event in pygame.event.get():
                if event.type == pygame.QUIT:
                    return
                if event.type == pygame.WINDOWEXPOSED:
                    pygame.display.flip()
                if event.type == pygame.CONTROLLERDEVICEADDED:
                    pads.append(controller.Controller(event.device_index))
                _pass_on(event, hands)
            speaker.play(run(min(elapsed, _LONGEST_FRAME_MS)))
            view.draw()
    finally:
        pygame.quit()


def _pass_on(event: pygame.Event, hands: Hands) -> None:
    if event.type == pygame.KEYDOWN and event.key in _KEY_ACTIONS:
        hands.press(event.key, _KEY_ACTIONS[event.key])
    elif event.type == pygame.KEYUP:
        hands.release(event.key)
    elif event.type == pygame.CONTROLLERBUTTONDOWN and event.button in _PAD_ACTIONS:
        hands.press(("pad", event.button), _PAD_ACTIONS[event.button])
    elif event.type == pygame.CONTROLLERBUTTONUP:
        hands.release(("pad", event.button))
    elif event.type == pygame.CONTROLLERAXISMOTION:
        for sign, action in _AXIS_ACTIONS.get(event.axis, {}).items():
            if event.value * sign > _AXIS_PRESS:
                hands.press(("axis", action), action)
            elif event.value * sign < _AXIS_RELEASE:
                hands.release(("axis", action))


class _View:
    def __init__(self, sim: Simulator, hands: Hands, legend: Sequence[tuple[str, str]]) -> None:
        self._sim = sim
        self._legend = [(keys, meaning, _INK) for keys, meaning in legend]
        self._hands = hands
        self._name = sim.wiring.name if sim.wiring else "Simulator"
        self._shown: object = None
        pygame.font.init()
        self._font = pygame.font.Font(None, 24)
        width, height = pygame.display.get_desktop_sizes()[0]
        scale = self._scale(min(width, 1280), min(height - 100, 780))
        pygame.display.set_caption(f"Tetris: {self._name}")
        size = (
            sim.panel.width * scale + _LEGEND_WIDTH + 3 * _MARGIN,
            max(sim.panel.height * scale + 2 * _MARGIN, _LEAST_HEIGHT),
        )
        self._window = pygame.display.set_mode(size, pygame.RESIZABLE)

    def draw(self) -> None:
        sim, window = self._sim, self._window
        playing = getattr(sim.app, "playing", False)
        brightness = sim.display.brightness
        state = sim.panel.pixels, brightness, window.size, playing, [*sim.held], sim.neopixels
        if state != self._shown:
            self._shown = state
            window.fill(_CASE)
            self._draw_panel(brightness)
            self._draw_legend(self._legend or self._buttons_legend(playing))
            self._draw_lights()
            pygame.display.flip()

    def _scale(self, width: int, height: int) -> int:
        across = (width - _LEGEND_WIDTH - 3 * _MARGIN) // self._sim.panel.width
        return max(1, min(across, (height - 2 * _MARGIN) // self._sim.panel.height))

    def _draw_panel(self, brightness: float) -> None:
        image, window = self._sim.image(), self._window
        picture = pygame.image.frombytes(image.tobytes(), image.size, "RGB")
        picture.fill([_as_seen(brightness)] * 3, special_flags=pygame.BLEND_RGB_MULT)
        picture = pygame.transform.scale_by(picture.convert(), self._scale(*window.size))
        centre = (window.width - _LEGEND_WIDTH - _MARGIN) // 2, window.height // 2
        window.blit(picture, picture.get_rect(center=centre))

    def _buttons_legend(self, playing: bool) -> list[_Line]:
        labels = self._sim.wiring.labels if self._sim.wiring else {}
        lines = [(self._name, "", _INK), ("Key", "Button", _FAINT)]
        for role, in_play, in_menus, gesture in _LEGEND:
            if role in labels:
                colour = _LIT if role in self._sim.held else _INK
                lines.append((in_play if playing else in_menus, labels[role], colour))
            elif gesture and playing:
                buttons = (labels[button] for button in self._hands.gesture_buttons(role))
                lines.append((in_play, gesture.format(*buttons), _INK))
        return lines

    def _draw_legend(self, lines: list[_Line]) -> None:
        left = self._window.width - _LEGEND_WIDTH - _MARGIN
        for number, (keys, button, colour) in enumerate(lines):
            for text, x in (keys, left), (button, left + 110):
                self._window.blit(
                    self._font.render(text, True, colour), (x, _MARGIN + number * _LINE)
                )

    def _draw_lights(self) -> None:
        left = self._window.width - _LEGEND_WIDTH - _MARGIN
        for number, colour in enumerate(self._sim.neopixels):
            centre = left + 12 + number * 36, self._window.height - _MARGIN - 12
            glow = [_as_seen(min(1, level / 64)) for level in colour]  # A NeoPixel is very bright.
            pygame.draw.circle(self._window, glow, centre, 11)
            pygame.draw.circle(self._window, _FAINT, centre, 12, 1)


def _as_seen(light: float) -> int:
    """The level at which a monitor gives this share of its light."""
    return round(255 * light ** (1 / 2.2))


class _Speaker:
    _CHUNK_MS, _MOST_MS = 30, 150

    def __init__(self, sim: Simulator) -> None:
        self._channel = None
        self._waiting = b""
        audio = sim.audio
        self._bytes_per_ms = audio.sample_rate * audio.channels * 2 // 1000
        if sim.wiring and sim.wiring.audio:
            try:
                pygame.mixer.init(audio.sample_rate, -16, audio.channels, 512, allowedchanges=0)
                self._channel = pygame.mixer.Channel(0)
            except pygame.error as error:
                print(f"No sound: {error}", file=sys.stderr)

    def play(self, sound: bytes) -> None:
        if not self._channel:
            return
        chunk = self._CHUNK_MS * self._bytes_per_ms
        self._waiting = (self._waiting + sound)[-self._MOST_MS * self._bytes_per_ms :]
        if len(self._waiting) >= chunk and not self._channel.get_queue():
            # Starting with some silence leaves slack for a late frame.
            lead_in = b"" if self._channel.get_busy() else bytes(chunk)
            self._channel.queue(pygame.mixer.Sound(buffer=lead_in + self._waiting))
            self._waiting = b""
