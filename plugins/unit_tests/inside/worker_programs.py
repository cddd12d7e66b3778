"""Running one of the student's files in the worker, as `python FILE` would."""

import builtins
import io
import sys
from types import ModuleType

from grader.provisional.worker import Importer, describe


def _input(prompt: object = "") -> str:
    sys.stdout.write(str(prompt))
    if not (line := sys.stdin.readline()):
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")


def run_program(
    importer: Importer, module: str, arguments: tuple[str, ...], given: bytes
) -> tuple[int, bytes, bytes, object]:
    """Give its exit code, its output and errors, and a description of any exception."""
    if not (file := importer.modules.get(module)):
        raise ModuleNotFoundError(f"No module named {module!r}", name=module)
    source, output, errors = io.BytesIO(given), io.BytesIO(), io.BytesIO()
    streams = [
        io.TextIOWrapper(each, "utf-8", write_through=True) for each in (source, output, errors)
    ]
    usual = sys.stdin, sys.stdout, sys.stderr, sys.argv, builtins.input
    own = {name: sys.modules.pop(name, None) for name in ("__main__", *importer.modules)}
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__, code, raised = file, 0, None
    sys.stdin, sys.stdout, sys.stderr = streams
    sys.argv, builtins.input = [*arguments], _input
    try:
        exec(compile(importer.sources[file], file, "exec", dont_inherit=True), vars(main))
    except SystemExit as request:
        is_number = isinstance(request.code, int | None)
        code = int(request.code or 0) % 256 if is_number else 1
        errors.write(b"" if is_number else f"{request.code}\n".encode())
    except MemoryError:
        raise
    except Exception as error:
        code, raised = 1, describe(error, importer.sources)
        last_line = f"{raised['types'][0]}: {raised['message']}"
        errors.write(f"Traceback (most recent call last):\n{last_line}\n".encode(errors="replace"))
    finally:
        sys.stdin, sys.stdout, sys.stderr, sys.argv, builtins.input = usual
        for name, earlier in own.items():
            sys.modules.pop(name, None)
            sys.modules.update({name: earlier} if earlier else {})
    return code, *(b"" if each.closed else each.getvalue() for each in (output, errors)), raised  # type: ignore[return-value]
