#!/usr/bin/env python3
"""Compiles every block of C, OpenCL C and C++ in the manual: compile_examples.py HIPIMAGE GPU PAGE...

A block need not be a whole file: its statements are put in a function, and a C++ block with no
#include gets <hipimage/hipimage.hpp>. Comments above a block, which readers do not see, add to it:

    <!-- given: Image depth, out; dim3 grid; -->    declares what the block takes for granted
    <!-- flags: -DNAME -->                          adds arguments for `hipimage cc`
    <!-- from: simulator/isa -->                    says that its lines quote that folder's sources
"""

import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

BLOCK = re.compile(r"((?:^<!--.*-->\n)*)^```(c|cpp|c\+\+|hip|cuda|opencl)\n((?s:.*?))^```", re.M)
# A line that starts a definition, as opposed to a statement.
DEFINITION = re.compile(r"(__\w+__|extern|template|struct|namespace|using|static|typedef)\b"
                        r"|(?!else\b|return\b)[\w:<>*&]+ [\w:]+\([^;]*\) \{")
CPP_START = "#include <hipimage/hipimage.hpp>\nusing namespace hipimage;\n"


@dataclass
class Example:
    page: Path
    line: int
    language: str
    code: str
    given: str
    flags: list[str]
    origin: str

    def is_fragment(self) -> bool:
        return self.language == "hip" and "#include" not in self.code and not self.flags

    def source(self) -> str:
        if self.language == "cl":
            return f'#line {self.line} "{self.page}"\n{self.code}'
        definitions, statements = "", ""
        depth, in_definition = 0, False
        for number, line in enumerate(self.code.splitlines(), self.line):
            in_definition |= depth == 0 and bool(DEFINITION.match(line))
            located = f'#line {number} "{self.page}"\n{line}\n'
            if in_definition or (depth == 0 and line.startswith("#")):
                definitions += located
            else:
                statements += located
            code = line.split("//")[0].rstrip()
            depth += code.count("{") - code.count("}")
            in_definition &= depth > 0 or not code.endswith((";", "}"))
        return f"{definitions}void example(void) {{\n{self.given}\n{{\n{statements}}}\n}}\n"


def examples_in(page: Path) -> list[Example]:
    text = page.read_text(encoding="utf-8")
    examples = []
    for block in BLOCK.finditer(text):
        notes, fence, code = block.groups()
        if re.match(r"// \w+\.(hip|hpp)\n", code):
            continue  # follow_guide.py builds it
        language = "cl" if re.search(r"^(__)?kernel void", code, re.M) else \
            "c" if fence == "c" else "hip"
        given, flags, origin = (" ".join(re.findall(f"<!-- {key}: (.*) -->", notes))
                                for key in ("given", "flags", "from"))
        line = text.count("\n", 0, block.start(3)) + 1
        examples.append(Example(page, line, language, code, given, flags.split(), origin))
    return examples


def quotes_rightly(example: Example) -> bool:
    sources = "".join(file.read_text(encoding="utf-8") for file in Path(example.origin).glob("*.*"))
    lines = (line.split("//")[0].strip() for line in example.code.splitlines())
    missing = [line for line in lines if line not in sources]
    for line in missing:
        print(f"{example.page}:{example.line}: error: {example.origin} does not have: {line}")
    return not missing


def compiles(hipimage: str, gpu: str, language: str, source: str, flags: list[str]) -> bool:
    # The host's pass over HIP checks the kernels too.
    options: dict[str, list[str]] = {"hip": ["--cuda-host-only"], "c": ["-std=c99"], "cl": []}
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "example." + language)
        file.write_text(source, encoding="utf-8")
        command = [hipimage, "cc", "--offload-arch=" + gpu, "-fsyntax-only", "-Werror",
                   "-Wno-unused", *options[language], *flags, str(file)]
        return subprocess.run(command, check=False).returncode == 0


def main(hipimage: str, gpu: str, *pages: str) -> int:
    examples = [example for page in pages for example in examples_in(Path(page))]
    print(f"{len(examples)} examples", flush=True)
    passed = all(quotes_rightly(example) for example in examples if example.origin)
    examples = [example for example in examples if not example.origin]
    # Fragments share one compilation, which spends nearly all of its time in headers.
    fragments = "".join(f"namespace example{i} {{\n{example.source()}}}\n"
                        for i, example in enumerate(examples) if example.is_fragment())
    passed &= compiles(hipimage, gpu, "hip", CPP_START + fragments, [])
    for example in examples:
        if example.is_fragment():
            continue
        start = CPP_START if example.language == "hip" and "#include" not in example.code else ""
        passed &= compiles(hipimage, gpu, example.language, start + example.source(), example.flags)
    return 0 if passed and examples else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
