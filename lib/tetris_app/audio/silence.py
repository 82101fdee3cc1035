"""Takes the place of a Sound on a board that has no speaker, or no room for one just now."""


class Silence:
    urgent = False

    def _nothing(self, first: int = 0, second: int = 0) -> None:
        pass

    set_volumes = power = play = choose_tune = music = tick = mute = close = _nothing
