"""Really running the code pane's listings."""

import shutil
import subprocess
import sys

import pytest

from hanoi_tui.timeline.solver_code import LISTINGS

# Each keeps `pegs`, the peg of each disk from the smallest, for peg_of() to read.
_HARNESSES = {
    "javascript": (
        "main.js",
        "node main.js",
        """const pegs = [..."START"];
        const peg_of = n => pegs[n - 1], third = (a, b) => "ABC".replace(a, "").replace(b, "");
        function move(a, b) { pegs[pegs.indexOf(a)] = b; console.log(a + "->" + b); }
        LISTING CALL;""",
    ),
    "java": (
        "Main.java",
        "java Main.java",
        """public class Main { static char[] pegs = "START".toCharArray();
        static char pegOf(int n) { return pegs[n - 1]; }
        static char third(char a, char b) { return (char) (198 - a - b); }
        static void move(char a, char b) {
          pegs[new String(pegs).indexOf(a)] = b; System.out.println(a + "->" + b); }
        LISTING public static void main(String[] arguments) { CALL; } }""",
    ),
    "c": (
        "main.c",
        "cc main.c -o main && ./main",
        """#include <stdio.h>\n#include <string.h>\nchar pegs[] = "START";
        char peg_of(int n) { return pegs[n - 1]; }
        char third(char a, char b) { return 198 - a - b; }
        void move(char a, char b) { *strchr(pegs, a) = b; printf("%c->%c\\n", a, b); }
        LISTING int main(void) { CALL; }""",
    ),
}


def moves_printed(language, position, call, folder):
    name, command, harness = _HARNESSES[language]
    if not shutil.which(command.split()[0]) or (language == "java" and not shutil.which("javac")):
        pytest.skip(f"no tools for {language}")
    program = harness.replace("START", position[::-1]).replace("CALL", call)
    (folder / name).write_text(program.replace("LISTING", LISTINGS[language]))
    return subprocess.check_output(command, shell=True, cwd=folder, text=True).split()


def steps_in_python(position, call):
    """(event, open calls, lines where they stand, move) for each step, from real frames."""
    pegs, steps = list(position[::-1]), []

    def record(event, frame, move=None):
        frames = []
        while frame.f_code.co_filename == "listing":
            frames.insert(0, frame)
            frame = frame.f_back
        calls = [
            "{}({})".format(
                code.co_name,
                ", ".join(str(f.f_locals[name]) for name in code.co_varnames[: code.co_argcount]),
            )
            for f in frames
            for code in [f.f_code]
        ]
        steps.append((event, calls, [f.f_lineno for f in frames], move))

    def move(source, target):
        pegs[pegs.index(source)] = target
        record("MOVE", sys._getframe(1), f"{source}->{target}")

    def profile(frame, event, _):
        if frame.f_code.co_filename == "listing" and event in ("call", "return"):
            record(event.upper(), frame if event == "call" else frame.f_back)

    names = {
        "move": move,
        "peg_of": lambda n: pegs[n - 1],
        "third": lambda a, b: "ABC".replace(a, "").replace(b, ""),
    }
    exec(compile(LISTINGS["python"], "listing", "exec"), names)
    sys.setprofile(profile)
    try:
        eval(call, names)
    finally:
        sys.setprofile(None)
    return steps


def steps_of(timeline):
    """The same, as a timeline computes it."""
    return [
        (
            moment.event.name,
            [str(call) for call in moment.stack],
            [call.site for call in moment.stack[1:]] + [moment.line] * bool(moment.stack),
            moment.move and str(moment.move),
        )
        for moment in map(timeline.at, range(timeline.first_step, timeline.last_step + 1))
    ]
