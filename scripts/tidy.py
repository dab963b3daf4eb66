#!/usr/bin/env python3
"""tidy.py DATABASE CACHE [FILE...]: runs clang-tidy on the sources of a compilation database.

A source that was clean is not checked again until its command, a file that it includes, the
configuration or clang-tidy changes. CACHE is a folder with an empty file for each clean result.
"""

import functools
import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# clang-tidy 22 skips system headers, which makes it several times faster than 19.
TIDY = ["clang-tidy-22", "--quiet", f"--config-file={ROOT / '.clang-tidy'}"]
JOBS = len(os.sched_getaffinity(0))


@functools.cache
def digest(file: str) -> str:
    return hashlib.sha256(Path(file).read_bytes()).hexdigest()


def included_files(database: Path) -> dict[str, list[str]]:
    """For each source that can be preprocessed."""
    scan = subprocess.run(
        ["clang-scan-deps-22", "-format=experimental-full", "-j", str(JOBS), f"-compilation-database={database}"],
        stdout=subprocess.PIPE, check=False)
    return {os.path.realpath(command["input-file"]): command["file-deps"]
            for unit in json.loads(scan.stdout)["translation-units"] for command in unit["commands"]}


def main(database: Path, cache: Path, wanted: list[str]) -> int:
    commands = {os.path.realpath(entry["file"]): entry for entry in json.loads(database.read_text())}
    included = included_files(database)
    setting = [subprocess.check_output([TIDY[0], "--version"], text=True).splitlines()[0],
               digest(str(ROOT / ".clang-tidy"))]
    cache.mkdir(parents=True, exist_ok=True)

    def is_clean(source: str) -> bool:
        files = [(file, digest(file)) for file in included.get(source, [])]
        # The result holds for another checkout too.
        key = json.dumps([setting, commands.get(source), files]).replace(str(ROOT), "")
        mark = cache / hashlib.sha256(key.encode()).hexdigest()
        if not mark.exists():
            run = subprocess.run([*TIDY, "-p", str(database.parent), source], check=False, text=True,
                                 stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
            if run.returncode != 0:
                print(run.stdout, end="", flush=True)
                return False
        if files:
            mark.touch()
        return True

    with ThreadPoolExecutor(JOBS) as pool:
        results = list(pool.map(is_clean, [os.path.realpath(file) for file in wanted] or commands))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]))
