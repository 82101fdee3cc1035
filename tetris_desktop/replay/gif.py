"""An animated GIF, built a frame at a time from only the pixels that changed."""

from PIL import GifImagePlugin, Image, ImageChops

MAGIC = b"GIF8"
_UNCHANGED = 0  # the transparent colour
_KEEP_PREVIOUS = 1  # a frame's disposal


class Animation:
    """Loops for ever. Its frames may have 255 colours between them, which are kept exactly.

    Pillow's `save_all` would hold every enlarged frame in memory: 200 MB for a minute.
    """

    def __init__(self, scale: int) -> None:
        self._scale = scale
        self._colours: dict[bytes, int] = {}
        self._picture: Image.Image | None = None
        self._patches: list[tuple[Image.Image, tuple[int, int]]] = []
        self._durations: list[int] = []

    def add(self, picture: Image.Image, ms: int) -> None:
        """Show an RGB picture for `ms`, a multiple of 10."""
        before, self._picture = self._picture, picture
        box = (0, 0, *picture.size)
        if before:
            difference = ImageChops.difference(picture, before)
            changed = difference.getbbox()
            if not changed:
                self._durations[-1] += ms
                return
            box = changed
        patch = self._indexed(picture.crop(box))
        if before:
            any_band = difference.crop(box).point(lambda level: level and 255).convert("L")
            patch.paste(_UNCHANGED, mask=any_band.point(lambda level: 0 if level else 255))
        self._patches.append((patch, box[:2]))
        self._durations.append(ms)

    def tobytes(self) -> bytes:
        """The file's contents."""
        canvas = self._enlarged(self._patches[0][0]).convert("P")
        canvas.putpalette(b"".join([bytes(3), *self._colours]))
        parts, _ = GifImagePlugin.getheader(canvas, info={"loop": 0, "optimize": False})
        for (patch, (x, y)), ms in zip(self._patches, self._durations, strict=True):
            parts += GifImagePlugin.getdata(
                self._enlarged(patch),
                (x * self._scale, y * self._scale),
                duration=ms,
                transparency=_UNCHANGED,
                disposal=_KEEP_PREVIOUS,
            )
        return b"".join(parts) + b";"

    def _indexed(self, picture: Image.Image) -> Image.Image:
        own = picture.quantize()  # exact, since there are no more colours than it may choose
        palette, pixels = bytes(own.getpalette() or ()), own.tobytes()
        places = bytearray(256)
        for index, count in enumerate(own.histogram()):
            if count:
                colour = palette[3 * index : 3 * index + 3]
                places[index] = self._colours.setdefault(colour, len(self._colours) + 1)
        return Image.frombytes("L", own.size, pixels.translate(places))

    def _enlarged(self, patch: Image.Image) -> Image.Image:
        size = patch.width * self._scale, patch.height * self._scale
        return patch.resize(size, Image.Resampling.NEAREST)
