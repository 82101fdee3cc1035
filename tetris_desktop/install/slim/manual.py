"""The game's names that the manual shows, or has shown, and that compiling therefore keeps."""

SHOWN = frozenset(
    """
    A B BOARDS DAMAGED Lights NEWER NO_NVM OK PADS PANELS Save SecondCopy Sound TUNES
    allow_overwrite app audio backlight board board_id boards boot cable clock const cues drop game
    gc initials key keys label labels line link microcontroller music mute name neopixel_power
    neopixels one_bit os pi play pwmio records reopen_display reset rgb rotation run save seed
    serial settings sound source start status step stick storage store text tick time urgent value
    watch_usb write x y
    """.split()
)
