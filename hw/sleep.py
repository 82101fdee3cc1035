"""Sleep, for a handheld that has been put down.

Deep sleep would restart the program, so this is the deepest that resumes in place.
"""

import sys
import time

from hw.clock import ticks_ms
from hw.display import backlight
from hw.input.buttons import NOTHING, RELEASED

if False:
    from collections.abc import Callable
    from typing import Any

    from hw.input.buttons import Buttons
    from hw.wiring import Wiring

_NAP_S = 0.025  # shorter than a tap
_SHORT_NAP_S = 0.01  # a gamepad takes four looks to read
_LCD_OFF = 0x28
_LCD_SLEEP = 0x10
_LCD_WAKE = 0x11
_WAKE_S = 0.12  # what an LCD needs between those two, and after them


def sleep_until_pressed(
    wiring: "Wiring", display: "Any", buttons: "Buttons", between_naps: "Callable[[], None]"
) -> None:
    """Turn the panel off, and on again at a press. That press and its release are dropped."""
    is_lcd = backlight.off_command == _LCD_OFF
    backlight.conceal(display)
    if is_lcd:
        display.bus.send(_LCD_SLEEP, b"")
    if wiring.neopixel_power:
        wiring.neopixel_power.value = False
    try:
        time.sleep(_WAKE_S)
        _wait_for_press(wiring, buttons, between_naps)
    finally:  # A reload must not leave the panel asleep: the firmware sets it up only once.
        if wiring.neopixel_power:
            wiring.neopixel_power.value = True
        if is_lcd:
            display.bus.send(_LCD_WAKE, b"")
        for _ in range(round(_WAKE_S / _SHORT_NAP_S)):  # long enough to see all of the press
            time.sleep(_SHORT_NAP_S)
            buttons.watch(ticks_ms())
        backlight.reveal(display)
    buttons.forget()


def _wait_for_press(
    wiring: "Wiring", buttons: "Buttons", between_naps: "Callable[[], None]"
) -> None:
    try:
        import alarm
    except ImportError:  # as on an RP2350, and under Blinka
        alarm = None  # type: ignore[assignment]
    has_pad = "pad" in wiring.row
    # An ESP32's light sleep is no deeper than time.sleep.
    by_pin = alarm and sys.platform == "RP2040" and not buttons.polled
    by_timer = alarm and "SAM" in sys.platform and not has_pad
    while not _pressed(buttons):
        between_naps()
        if buttons.held or not (by_pin or by_timer):  # A button that is stuck must not wake it.
            time.sleep(_SHORT_NAP_S if has_pad else _NAP_S)
            continue
        buttons.close()  # Scanning wakes the processor a thousand times a second.
        try:
            if by_pin:
                _sleep_until_pin(alarm, wiring)
                return
            _nap_in_standby(alarm)
        finally:
            buttons.open()


def _pressed(buttons: "Buttons") -> bool:
    while True:
        event = buttons.poll(ticks_ms())
        if event < RELEASED:
            return event != NOTHING


def _sleep_until_pin(alarm: "Any", wiring: "Wiring") -> None:
    import board

    level = wiring.row.get("pressed", False)
    pins = [getattr(board, name) for name in wiring.row["keys"].values()]
    alarm.light_sleep_until_alarms(
        *[alarm.pin.PinAlarm(pin, value=level, pull=True) for pin in pins]
    )


def _nap_in_standby(alarm: "Any") -> None:
    """A SAMD51's buttons are behind a shift register, or share interrupts, so it wakes to look.

    An alarm that is due as it is set may be missed, and would then ring in three days. Its time is
    a float, which grows coarser with uptime, and making it can start a garbage collection.
    """
    now = time.monotonic()
    rounding = now / (1 << 21)
    if rounding < _NAP_S:  # for the first 14 hours
        due = now + _NAP_S + 2 * rounding
        try:
            timer = alarm.time.TimeAlarm(monotonic_time=due)
        except ValueError:  # It is past already.
            return
        if due - time.monotonic() > _NAP_S / 2 + rounding:
            alarm.light_sleep_until_alarms(timer)
    else:
        time.sleep(_NAP_S)
