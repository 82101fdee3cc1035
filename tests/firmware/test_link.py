"""Link between a Pico and a PyGamer, both real CircuitPython, joined by their UARTs."""

from rig import Cable

RULES = "app.game.rules"


def test_a_pico_and_a_pygamer_play_through_noise_and_a_pulled_cable(switch_on):
    settings = {"TETRIS_MODE": "link"}
    pico = switch_on(settings, board="pico", heap_kb=None)
    pygamer = switch_on(settings, board="pygamer", heap_kb=None)
    for rig in pico, pygamer:
        rig.first_screen()
        assert rig.screen() == "link"
    cable = Cable(pico, pygamer)

    def both_play():
        return pico.ask("app.playing") and pygamer.ask("app.playing")

    pico.wait("a match", both_play)
    pico.run(300)  # If one side had to wait for the other, a countdown begins.
    pico.wait("play", both_play, 3000)

    count = iter(range(1 << 30))
    cable.noise = lambda sender, byte: byte if next(count) % 41 else byte ^ 0x55
    pygamer.put("app.game", sent=3)
    pico.run(200)
    assert pico.ask("app.game.incoming") == 3

    cable.plugged = False
    pico.run(900)
    assert not pico.ask("app.playing") and not pygamer.ask("app.playing")
    cable.plugged = True
    pico.wait("play to go on", both_play, 3000)

    while not pico.ask(f"{RULES}.out or {RULES}.rounds"):
        pico.tap("up", 40, 100)
    cable.noise = lambda sender, byte: byte
    pico.run(1400)  # in which every row is sent again
    assert pico.ask(f"{RULES}.wins, {RULES}.losses") == (0, 1)
    assert pygamer.ask(f"{RULES}.wins, {RULES}.losses") == (1, 0)
    shown = pygamer.ask(f"list({RULES}.opponent.board.rows)[:20]")
    assert shown == pico.ask("list(app.game.board.rows)[:20]")
    for rig in pico, pygamer:
        rig.check_console()
