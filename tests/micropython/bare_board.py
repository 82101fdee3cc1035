"""Runs code.py on MicroPython, over hardware that does nothing and so allocates nothing.

`play(mode, ms)` mashes the buttons, with the heap locked whenever a game is under way.
"""

import sys

from micropython import heap_lock, heap_unlock

from tetris_core.dealer import Random


class Anything:
    overflowed = False
    tile_height = 6

    def __init__(self, *arguments, **attributes):
        for name, value in attributes.items():
            setattr(self, name, value)

    def __setitem__(self, index, value):
        pass

    def __len__(self):
        return 0

    def nothing(self, argument=None):
        pass

    append = refresh = make_transparent = reset = nothing


def nothing(*arguments):
    pass


class Masher:
    def __init__(self, ms):
        self.end_ms = ms
        self.now = self.held = self.lines = self.games = self.locked_ms = 0
        self.random = Random(5)
        self.key = -1
        self.game = None
        self.locked = False

    def ticks_ms(self):
        return self.now

    def get_into(self, event):
        if self.key < 0:
            return False
        self.held ^= 1 << self.key
        event.key_number = self.key
        event.pressed = self.held >> self.key & 1
        event.timestamp = self.now
        self.key = -1
        return True

    def sleep(self, seconds):
        self.now += 4
        app = getattr(sys.modules.get("tetris_app.app"), "running", None)
        if app and app.game is not self.game:
            self.game = app.game
            self.games += 1
            for y in range(8):  # a trench, in which even mashing clears rows
                for x in 0, 1, 2, 3, 6, 7, 8, 9:
                    app.game.board.fill(x, y)
            heap_lock()
            self.locked = True
        if not self.locked:
            return
        self.locked_ms += 4
        if self.game.over or self.now > self.end_ms:
            heap_unlock()
            self.locked = False
            self.lines += self.game.lines
            if self.now > self.end_ms:
                raise SystemExit
            app.go("start", self.game.mode)
        elif not self.random.below(6):
            self.key = b"\0\1\3\4\5\5\6\7"[self.random.below(8)]  # all but Start


def play(mode, ms):
    masher = Masher(ms)
    _stand_in(mode, masher)
    try:
        exec(open("/code.py").read(), {"__name__": "__main__"})
    except SystemExit:
        print(masher.games, masher.lines, masher.locked_ms)


def _stand_in(mode, masher):
    pins = "BUTTON_CLOCK BUTTON_OUT BUTTON_LATCH SPEAKER SPEAKER_ENABLE NEOPIXEL".split()
    display = Anything(width=160, height=128, auto_refresh=True)
    keys = Anything(events=Anything(get_into=masher.get_into))
    pin = Anything(switch_to_output=nothing, deinit=nothing)
    stand_ins = {
        "adafruit_display_text.label": {},
        "binascii": {"crc32": None},
        "bitmaptools": {"arrayblit": nothing, "blit": nothing, "fill_region": nothing},
        "board": dict({pin: pin for pin in pins}, board_id="pybadge", DISPLAY=display),
        "digitalio": {"DigitalInOut": lambda name: pin},
        "displayio": {
            "Bitmap": lambda width, height, colours: Anything(width=width, height=height),
            "Group": Anything,
            "Palette": Anything,
            "TileGrid": Anything,
        },
        "fontio": {"Glyph": None},
        "keypad": {
            "ShiftRegisterKeys": lambda **options: keys,
            "Event": lambda: Anything(key_number=0, pressed=0, timestamp=0),
        },
        "microcontroller": {"nvm": None},
        "neopixel_write": {"neopixel_write": lambda pin, colours: None},
        "os": {"getenv": {"TETRIS_MODE": mode, "TETRIS_SEED": 1}.get},
        "supervisor": {"ticks_ms": masher.ticks_ms},
        "time": {"sleep": masher.sleep},
        "traceback": {"print_exception": _fail},
        "vectorio": {"Rectangle": Anything},
    }
    for name, contents in stand_ins.items():
        sys.modules[name] = Anything(**contents)


def _fail(error):
    raise error
