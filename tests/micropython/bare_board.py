"""Runs code.py on MicroPython, over hardware that does nothing and so allocates nothing.

`play(modes, ms)` mashes the buttons for that long in each mode, with the heap locked whenever a
game is under way. It prints each mode's name, pieces and lines.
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

    def __getitem__(self, index):
        return 0

    def __len__(self):
        return 0

    def nothing(self, argument=None):
        pass

    append = refresh = make_transparent = reset = nothing


def nothing(*arguments):
    pass


class Masher:
    def __init__(self, modes, ms):
        self.modes, self.ms = modes, ms
        self.now = self.held = self.lines = self.pieces = self.locked_ms = 0
        self.random = Random(5)
        self.key = -1
        self.app = None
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
        self.now += 8
        app = getattr(sys.modules.get("tetris_app.app"), "running", None)
        if not self.locked and app and app.playing:
            self.begin(app)
        if self.locked:
            self.locked_ms += 8
            if self.locked_ms >= self.ms:
                self.finish()
            elif not self.random.below(3):
                self.key = b"\0\1\3\4\5\5\6\7"[self.random.below(8)]  # all but Start

    def begin(self, app):
        self.app = app
        app.finish_game = self.finish  # ranking and saving may allocate
        for y in range(8):  # a trench, in which even mashing clears rows
            for x in 0, 1, 2, 3, 6, 7, 8, 9:
                app.game.board.fill(x, y)
        heap_lock()
        self.locked = True

    def finish(self):
        heap_unlock()
        self.locked = False
        game = self.app.game
        self.lines += game.lines
        self.pieces += game.pieces
        if self.locked_ms >= self.ms:
            print(self.modes.pop(0), self.pieces, self.lines)
            self.pieces = self.lines = self.locked_ms = 0
        if not self.modes:
            raise SystemExit
        self.app.go("start", (self.modes[0], None))


def play(modes, ms):
    masher = Masher(modes, ms)
    with open("/settings.toml", "w") as file:
        file.write(f'TETRIS_MODE = "{modes[0]}"\nTETRIS_SEED = 1\n')
    _stand_in(masher)
    try:
        exec(open("/code.py").read(), {"__name__": "__main__"})
    except SystemExit:
        pass


def _stand_in(masher):
    pins = "BUTTON_CLOCK BUTTON_OUT BUTTON_LATCH SPEAKER SPEAKER_ENABLE NEOPIXEL TX RX".split()
    display = Anything(width=160, height=128, auto_refresh=True, bus=Anything(send=nothing))
    keys = Anything(events=Anything(get_into=masher.get_into))
    pin = Anything(switch_to_output=nothing, deinit=nothing)
    stand_ins = {
        "adafruit_display_text": {},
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
        "keypad": {
            "ShiftRegisterKeys": lambda **options: keys,
            "Event": lambda: Anything(key_number=0, pressed=0, timestamp=0),
        },
        "microcontroller": {"nvm": None},
        "neopixel_write": {"neopixel_write": lambda pin, colours: None},
        "os": {},
        "supervisor": {"ticks_ms": masher.ticks_ms},
        "time": {"sleep": masher.sleep},
        "traceback": {"format_exception": _fail},
        "vectorio": {"Rectangle": Anything},
    }
    for name, contents in stand_ins.items():
        sys.modules[name] = Anything(**contents)


def _fail(error):
    raise error
