#!/usr/bin/env python3
"""Builds the tests here with the compiler that it is given, and checks what they report."""

import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

HERE = Path(__file__).resolve().parent
STRICT = ["-Wall", "-Wextra", "-Wconversion", "-Werror", "-Wno-unused-parameter"]


def build(source: str, *flags: str) -> str:
    program = f"./{Path(source).stem}{''.join(flags)}"
    command = [sys.argv[1], *STRICT, *flags, str(HERE / source), "-lXCTest", "-o", program]
    subprocess.run(command, check=True)
    return program


def run(status: int, *command: str) -> str:
    environment = {"PATH": "/usr/bin", "ASAN_OPTIONS": "detect_leaks=0"}
    result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
    output = result.stdout + result.stderr
    assert result.returncode == status, f"{command} gave {result.returncode}:\n{output}"
    return output


def check_passing(program: str) -> None:
    output = run(0, program, "--junit", "passing.xml")
    count = len(run(0, program, "--list").splitlines())
    assert count == 21, count
    assert f"Executed {count} tests, with 2 tests skipped and 0 failures" in output, output
    for name in ("Parts", "PartsInherited"):
        assert f"\n{name}: +([<A21>])([<B>])\n" in output, output
    assert output.count("measured [Time, seconds] average") == 2, output

    report = ElementTree.parse("passing.xml").getroot()
    assert [report.get(key) for key in ("tests", "failures", "skipped")] == [str(count), "0", "2"]
    skip = report.find("testsuite[@name='Assertions']/testcase[@name='testSkipped']/skipped")
    assert skip is not None
    assert re.search(r"passing.m:\d+: .*2\) is false - for <1> reason", skip.attrib["message"])


def check_command_line(program: str) -> None:
    def listed(*arguments: str) -> list[str]:
        return run(0, program, "--list", *arguments).split()

    assert listed("Parts") == ["Parts/testA", "Parts/testB"]
    assert listed("Parts*", "--skip", "*/testA") == ["Parts/testB", "PartsInherited/testB"]
    assert "Executed 1 test, with 0 failures" in run(0, program, "Parts/testB")
    assert "no test matches 'Part'" in run(2, program, "Parts", "Part")
    assert "no tests to run" in run(2, program, "--skip", "*")
    assert "cannot write 'no/such.xml'" in run(2, program, "--junit", "no/such.xml")
    assert "cannot write '/dev/full'" in run(2, program, "Parts", "--junit", "/dev/full")
    assert "Usage" in run(2, program, "--fast") and "Usage" in run(0, program, "--help")


def check_failing(program: str) -> None:
    output = run(1, program, "--skip", "Exiting", "--junit", "failing.xml")
    reported = re.findall(r"^(.*): error: (.*)", output, re.MULTILINE)
    source = HERE / "failing.mm"
    wanted = []
    for number, line in enumerate(source.read_text().splitlines(), 1):
        if comment := re.match(r"\s*// fails: (.*)", line):
            wanted.append(comment[1])
            continue
        while wanted:
            text = wanted.pop()
            place = f"{source}:{number}"
            found = [each for each in reported if each[0] == place and text in each[1]]
            assert found, f"'{text}' is not reported for line {number}:\n{output}"
            reported.remove(found[0])
    assert not reported, reported
    assert "' passed" not in output, output

    report = ElementTree.parse("failing.xml").getroot()
    cases = report.findall("testsuite/testcase")
    assert all(len(case) == 1 for case in cases)
    assert [report.get(key) for key in ("errors", "failures")] == ["3", str(len(cases) - 3)]
    markup = report.find(".//testcase[@name='testTextThatIsMarkup']/failure")
    assert markup is not None
    assert markup.get("message") == 'failed - <a b="c">&amp;]]> 😀 \ufffd\ufffd'

    assert "exited before the test had ended" in run(1, program, "Exiting")


def main() -> None:
    passing = build("passing.m", "-O2")
    check_passing(passing)
    check_command_line(passing)
    check_passing(build("passing.m", "-O0", "-fsanitize=address"))
    check_failing(build("failing.mm", "-O0", "-g"))


if __name__ == "__main__":
    main()
