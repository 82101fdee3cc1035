"""What is seen and heard as a game ends."""

import pytest

from tests.app.helpers import (
    booted,
    hard_drop,
    marathon,
    overhear,
    show,
    taps,
    top_out,
)
from tests.app.picture import drawn, wall, well
from tests.app.reading import call_outs


@pytest.mark.parametrize(
    ("scores", "said", "sound", "rainbow"),
    [
        ([], ["NEW", "BEST!"], "RECORD", True),
        ([9999], ["TOP", "FIVE!"], "GAME_OVER", False),
        ([9999] * 5, ["GAME", "OVER"], "GAME_OVER", False),
    ],
)
def test_the_ending_tells_whether_it_is_a_record(scores, said, sound, rainbow):
    with booted() as sim:
        for score in scores:
            sim.app.save.add_record(0, 0, "ABC", score)
        heard = overhear(sim)
        taps(sim, "a")
        top_out(sim)
        sim.run(200)
        assert (call_outs(sim), heard[-1]) == (said, sound)
        assert (len(set(wall(sim))) > 5, any(map(any, sim.neopixels))) == (rainbow, rainbow)


def test_a_game_that_is_won_sounds_so_and_its_stack_keeps_its_colours():
    with booted(toml={"TETRIS_MODE": "marathon"}) as sim:
        for _ in range(5):
            sim.app.save.add_record(0, 0, "ABC", 9999)
        heard, game = overhear(sim), marathon("I", "SS........ JJJ....LLL")
        game.line_goal, game.rules = 1, sim.app.game.rules
        show(sim, game)
        hard_drop(sim)
        sim.run(800)
        assert (call_outs(sim), heard[-1]) == (["FINISH!"], "WIN")
        assert well(sim) == drawn("~ SS........")
