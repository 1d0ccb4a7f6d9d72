"""Print each of the product's requirements, pinned to the lowest version that it allows."""

import re
from importlib.metadata import requires

for requirement in requires("hanoi-tui"):
    if lowest := re.match(r"([\w-]+).*>=([\d.]+)", requirement):
        print(f"{lowest[1]}=={lowest[2]}")
