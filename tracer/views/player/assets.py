"""The player's script and styles, each as one text."""

from base64 import b64encode
from functools import cache
from importlib.resources import files

from tracer.views.drawing import asset

SCRIPTS = ("deck", "fitting", "predict", "controls", "present", "presenter", "player")
STYLES = ("theme.css", "player.css", "panels.css", "picture.css", "present.css")


def script(host: str = "page.js") -> str:
    """The files are joined into one module, so they need no imports and no build step."""
    return "\n".join([*(asset(f"{name}.js") for name in SCRIPTS), asset(host)])


@cache
def styles() -> str:
    font = b64encode((files("tracer.views.player") / "math.woff2").read_bytes()).decode()
    face = f'@font-face{{font-family:"Tracer Math";src:url(data:font/woff2;base64,{font})}}'
    return "\n".join([face, *map(asset, STYLES)])
