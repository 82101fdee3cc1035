"""`alarm`, for light sleep."""

from types import ModuleType, SimpleNamespace
from typing import Any, NamedTuple

from tetris_desktop.sim.pins import Pin
from tetris_desktop.sim.sandbox import module


class _PinAlarm(NamedTuple):
    pin: Pin
    value: bool


class _TimeAlarm(NamedTuple):
    ms: int


def alarm_module(machine: Any) -> ModuleType:
    """The `alarm` of a `Machine`, whose `asleep` it keeps."""
    clock, controls = machine.clock, machine.controls

    def pin_alarm(pin: Pin, *, value: bool, edge: bool = False, pull: bool = False) -> _PinAlarm:
        machine.pins.check_free(pin)
        if edge or not pull:
            raise NotImplementedError("the simulator wakes only on a level, with a pull")
        return _PinAlarm(pin, bool(value))

    def time_alarm(*, monotonic_time: float) -> _TimeAlarm:
        if monotonic_time * 1000 <= clock.now:
            raise ValueError("Time is in the past.")
        return _TimeAlarm(round(monotonic_time * 1000))

    def is_ringing(alarm: _PinAlarm | _TimeAlarm) -> bool:
        if isinstance(alarm, _TimeAlarm):
            return clock.now >= alarm.ms
        pressed = controls.roles.get(alarm.pin) in controls.held
        return pressed == (alarm.value == controls.pressed_level)

    def light_sleep(*alarms: _PinAlarm | _TimeAlarm) -> _PinAlarm | _TimeAlarm:
        times = [alarm.ms for alarm in alarms if isinstance(alarm, _TimeAlarm)]
        machine.asleep = True
        try:
            if len(times) == len(alarms) and not machine.screen.lit:
                # Behind a dark screen one nap is like the next, so skip all that see no change.
                nap = max(1, times[0] - clock.now)
                clock.sleep((clock.next_change - 1 - clock.now) // nap * nap / 1000)
                clock.sleep(nap / 1000)
            while not (ringing := [alarm for alarm in alarms if is_ringing(alarm)]):
                clock.sleep((min([clock.next_change, *times]) - clock.now) / 1000)
        finally:
            machine.asleep = False
        return ringing[0]

    return module(
        "alarm",
        pin=SimpleNamespace(PinAlarm=pin_alarm),
        time=SimpleNamespace(TimeAlarm=time_alarm),
        light_sleep_until_alarms=light_sleep,
    )
