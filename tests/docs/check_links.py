#!/usr/bin/env python3
"""Checks that each link of the manual leads to a file, and to a heading in it: check_links.py PAGE..."""

import re
import sys
from pathlib import Path


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def main(*pages: str) -> int:
    broken = 0
    for page in map(Path, pages):
        prose = re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))
        for file, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", prose):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                print(f"{page}: error: there is no {file}#{anchor}")
                broken += 1
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
