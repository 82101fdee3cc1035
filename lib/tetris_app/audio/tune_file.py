"""Reads a tune's file, and checks that it can be played. See docs/sound.md."""

if False:
    from collections.abc import Iterator

PARTS = (b"lead", b"chord", b"bass", b"drums")


def read_tune(name: str) -> "dict[bytes, bytes]":
    """A file in tunes/: each part's notes, and each setting's numbers, by the word before them.

    Raises ValueError, naming the line, at anything that could not be played.
    """
    tune = {b"key": bytes([65]), b"step": bytes([6]), b"ring": bytes([16])}
    for number, line in enumerate(_lines(name), 1):
        words = line.split()
        if not words or words[0].startswith(b"#"):
            continue
        word = words.pop(0).lower()
        rest = b"".join(words)
        if word in PARTS:
            if _playable(rest, b"KSH.-" if word == b"drums" else b"CDEFGABcdefgab#',.-"):
                tune[word] = tune.get(word, b"") + rest
                continue
        elif word in (b"key", b"step", b"urgent", b"ring") and rest.isdigit():
            values = [int(value) for value in words]
            if 0 < min(values) and max(values) < 100:
                tune[word] = bytes(values)
                continue
        raise ValueError(f"has a mistake in line {number}")
    if b"lead" not in tune:
        raise ValueError("has no lead")
    for word in PARTS:
        if word in tune and _steps(tune[b"lead"]) % _steps(tune[word]):
            raise ValueError(f"has {word.decode()} and lead that do not end together")
    return tune


def _lines(name: str) -> "Iterator[bytes]":
    """One at a time, since a used heap may have no room for the file in one piece."""
    with open(__file__[: __file__.rindex("tune_file.")] + "tunes/" + name, "rb") as file:
        for text in file:
            yield from text.lstrip(b"\xef\xbb\xbf").splitlines()


def _playable(notes: bytes, signs: bytes) -> bool:
    gaps = b"-" + notes.replace(b".", b"-")  # Only a note can be altered.
    stray = b"-#" in gaps or b"-'" in gaps or b"-," in gaps
    return bool(notes) and not stray and not notes.strip(signs)


def _steps(notes: bytes) -> int:
    return len(notes) - notes.count(b"#") - notes.count(b"'") - notes.count(b",")
