#!/usr/bin/env python3
"""Follows a guide in an empty folder, as a reader would: follow_guide.py PREFIX PAGE

A block whose first line is a comment with a file's name is saved as that file. The commands of the
console blocks run in one shell. Each must succeed, and print the lines below it, where … stands for
any text.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

FILE = re.compile(r"^```\w+\n((?://|#) (\w+\.\w+)\n(?s:.*?))^```", re.M)
CONSOLE = re.compile(r"^```console\n((?s:.*?))^```", re.M)
STEP = re.compile(r"^\$ (.*)\n((?:[^$].*\n)*)", re.M)
SEPARATOR = "-- next command --"


def main(prefix: str, page: str) -> int:
    text = Path(page).read_text(encoding="utf-8")
    steps = [step for block in CONSOLE.findall(text) for step in STEP.findall(block)]
    script = "".join(f"{command}\necho '{SEPARATOR}'\n" for command, _ in steps)
    with tempfile.TemporaryDirectory() as folder:
        for code, name in FILE.findall(text):
            Path(folder, name).write_text(code, encoding="utf-8")
        run = subprocess.run(["bash", "-e", "-c", script], cwd=folder, check=False, text=True,
                             env={**os.environ, "PATH": f"{prefix}/bin:{os.environ['PATH']}"},
                             stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    passed = run.returncode == 0 and bool(steps)
    for (command, promised), printed in zip(steps, run.stdout.split(SEPARATOR + "\n")):
        print(f"$ {command}\n{printed}", end="")
        pattern = "(?s:.*?)".join("^" + ".*".join(map(re.escape, line.split("…"))) + "$"
                                  for line in promised.splitlines())
        if not re.search(pattern, printed, re.M):
            print(f"{page}: error: the guide promises this:\n{promised}")
            passed = False
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
