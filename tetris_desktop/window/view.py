"""The window itself: the panel in whole pixels, and where there is room, the keys and lights."""

from collections.abc import Sequence

import pygame

from tetris_desktop.legend import Line
from tetris_desktop.session import ASLEEP, Session

_MARGIN, _LINE = 20, 28
_COLUMNS = (0, 100, 210)  # where the keys, their meaning and the board's button start
_BUTTON_WIDTH = 110
_LEAST_HEIGHT = 400  # for the legend
_LARGEST_AT_FIRST = 1280, 780
_CASE, _INK, _FAINT, _LIT = (34, 36, 44), (226, 228, 235), (140, 144, 158), (255, 204, 64)


class View:
    """With `name_board`, the legend has a column for the board's own buttons."""

    def __init__(self, session: Session, caption: str, name_board: bool) -> None:
        self._session = session
        self._sim = session.sim
        self._shown: object = None
        self._name_board = name_board
        self._legend_width = _COLUMNS[2] + (_BUTTON_WIDTH if name_board else 0) + _MARGIN
        self._windowed_size: tuple[int, int] | None = None  # while it fills the screen
        pygame.font.init()
        self._font = pygame.font.Font(None, 24)
        pygame.display.set_caption(caption)
        pygame.display.set_icon(_icon())
        panel = self._sim.panel
        width, height = pygame.display.get_desktop_sizes()[0]
        scale = self._scale(
            min(width, _LARGEST_AT_FIRST[0]) - self._legend_width - 2 * _MARGIN,
            min(height - 100, _LARGEST_AT_FIRST[1]) - 2 * _MARGIN,
        )
        size = (
            panel.width * scale + self._legend_width + 2 * _MARGIN,
            max(panel.height * scale + 2 * _MARGIN, _LEAST_HEIGHT),
        )
        pygame.display.set_mode(size, pygame.RESIZABLE)

    def handle(self, event: pygame.Event) -> bool:
        """Act on an event that is about the window. Returns whether it was."""
        if event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self._shown = None
            return True
        if event.type != pygame.KEYDOWN:
            return False
        alt_enter = event.key == pygame.K_RETURN and pygame.key.get_mods() & pygame.KMOD_ALT
        if alt_enter or event.key == pygame.K_F11:
            self._toggle_full_screen()
            return True
        return False

    def draw(self, legend: Sequence[Line]) -> None:
        """Bring the window up to date."""
        sim, window = self._sim, pygame.display.get_surface()
        assert window
        asleep, brightness = self._session.asleep, sim.display.brightness
        state = sim.panel.pixels, brightness, asleep, window.size, legend, [*sim.neopixels]
        if state == self._shown:
            return
        self._shown = state
        window.fill("black" if self._windowed_size else _CASE)
        scale = self._scale(*window.size)
        picture = pygame.Rect(0, 0, sim.panel.width * scale, sim.panel.height * scale)
        picture.center = window.get_rect().center
        roomy = window.width - picture.width >= self._legend_width + _MARGIN
        if roomy and window.height >= _LEAST_HEIGHT and not self._windowed_size:
            picture.x -= self._legend_width // 2
            self._draw_legend(window, legend, picture.right + _MARGIN)
            self._draw_lights(window, picture.right + _MARGIN)
        self._draw_panel(window, picture, brightness)
        if asleep:
            words = self._font.render(ASLEEP, True, _INK)
            window.blit(words, words.get_rect(center=picture.center))
        pygame.display.flip()

    def _toggle_full_screen(self) -> None:
        size, self._windowed_size = self._windowed_size, None
        if size:
            pygame.display.set_mode(size, pygame.RESIZABLE)
        else:
            self._windowed_size = pygame.display.get_window_size()
            # At the desktop's own size, the monitor keeps its mode and does not blur the picture.
            pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
        pygame.mouse.set_visible(bool(size))
        self._shown = None

    def _scale(self, width: int, height: int) -> int:
        return max(1, min(width // self._sim.panel.width, height // self._sim.panel.height))

    def _draw_panel(self, window: pygame.Surface, place: pygame.Rect, brightness: float) -> None:
        image = self._sim.image()
        picture = pygame.image.frombytes(image.tobytes(), image.size, "RGB").convert()
        if brightness < 1:
            picture.fill([_as_seen(brightness)] * 3, special_flags=pygame.BLEND_RGB_MULT)
        window.blit(pygame.transform.scale(picture, place.size), place)

    def _draw_legend(self, window: pygame.Surface, legend: Sequence[Line], left: int) -> None:
        for number, line in enumerate([*legend, Line("", ""), Line("F11", "Full screen")]):
            colours = (_LIT, _LIT, _LIT) if line.lit else (_INK, _FAINT, _FAINT)
            texts = line.keys, line.meaning, line.button if self._name_board else ""
            for text, x, colour in zip(texts, _COLUMNS, colours, strict=True):
                words = self._font.render(text, True, colour)
                window.blit(words, (left + x, _MARGIN + number * _LINE))

    def _draw_lights(self, window: pygame.Surface, left: int) -> None:
        lights = self._sim.neopixels
        pitch = min(36, (self._legend_width - _MARGIN) // max(1, len(lights)))
        for number, colour in enumerate(lights):
            centre = left + pitch // 3 + number * pitch, window.height - _MARGIN - pitch // 3
            glow = [_as_seen(min(1, level / 64)) for level in colour]  # A NeoPixel is very bright.
            pygame.draw.circle(window, glow, centre, pitch // 3 - 1)
            pygame.draw.circle(window, _FAINT, centre, pitch // 3, 1)


def _icon() -> pygame.Surface:
    icon = pygame.Surface((64, 64), pygame.SRCALPHA)
    for x, y in (22, 12), (1, 33), (22, 33), (43, 33):
        icon.fill("mediumorchid", (x, y, 20, 20))
    return icon


def _as_seen(light: float) -> int:
    """The level at which a monitor gives this share of its light."""
    return round(255 * light ** (1 / 2.2))
