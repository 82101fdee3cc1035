"""Splits TOML into statements. It refuses nothing, since other programs share settings.toml."""

_QUOTES = b"\"'"
_MARKS = b"=.,[]{}"
_WORD_ENDS = b" \t\n#=.,[]{}"
_ESCAPES = {"b": "\b", "t": "\t", "n": "\n", "f": "\f", "r": "\r", '"': '"', "\\": "\\"}


def statements(data: bytes) -> "list[tuple[int, list[bytes], list[int]]]":
    """Each header and each key with its value: its line's number, its tokens, and their offsets.

    A token is a word, a mark or a string with its quotes. Lines must end in a bare line feed.
    """
    found = []
    at = counted = depth = 0
    line = 1
    tokens: list[bytes] = []
    offsets: list[int] = []
    data += b"\n"
    while at < len(data):
        first = data[at : at + 1]
        if first == b"#" or (not tokens and (first == b";" or data.startswith(b"//", at))):
            at = data.find(b"\n", at)
        elif first in b" \t\n":
            at += 1
            if first == b"\n" and tokens and not depth:
                tokens, offsets = [], []
        else:
            if not tokens:
                line += data.count(b"\n", counted, at)
                counted = at
                found.append((line, tokens, offsets))
            if first in b"[{" and (depth or tokens[-1:] == [b"="]):
                depth += 1
            elif first in b"]}" and depth:
                depth -= 1
            end = _token_end(data, at, first)
            tokens.append(data[at:end])
            offsets.append(at)
            at = end
    return found


def _token_end(data: bytes, at: int, first: bytes) -> int:
    if first in _MARKS:
        return at + 1
    if first not in _QUOTES:
        line = data[at : data.find(b"\n", at)].split(b" ", 1)[0]
        for length, letter in enumerate(line):
            if letter in _WORD_ENDS:
                return at + length
        return at + len(line)
    quote = first * 3 if data.startswith(first * 3, at) else first
    limit = len(data) - 1 if len(quote) == 3 else data.find(b"\n", at)
    at += len(quote)
    while True:
        end = data.find(quote, at, limit)
        if end < 0:
            return limit
        escape = data.find(b"\\", at, end) if first == b'"' else -1
        if escape < 0:
            break
        at = escape + 2
    end += len(quote)
    while len(quote) == 3 and data.startswith(first, end):  # quotes of the text's own, at its end
        end += 1
    return end


def unquote(token: bytes) -> str:
    """What a word or a string says. Raises UnicodeError, and ValueError for a bad string."""
    text = str(token, "utf-8")
    first = text[0]
    if first not in "\"'":
        return text
    quote = first * 3 if text.startswith(first * 3) else first
    if len(text) < 2 * len(quote) or not text.endswith(quote):
        raise ValueError
    text = text[len(quote) : -len(quote)]
    if len(quote) == 3 and text.startswith("\n"):
        text = text[1:]
    done = ""
    while first == '"' and "\\" in text:
        before, _, text = text.partition("\\")
        code, text = text[:1], text[1:]
        if code in _ESCAPES:
            before += _ESCAPES[code]
        elif code in ("u", "U"):
            digits = 4 if code == "u" else 8
            before += chr(min(int(text[:digits], 16), 0x110000))
            text = text[digits:]
        elif code in (" ", "\t", "\n"):  # the line goes on below
            text = text.lstrip(" \t\n")
        else:
            raise ValueError
        done += before
    return done + text
