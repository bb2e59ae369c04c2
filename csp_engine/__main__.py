"""The entry point of `csp` and of `python -m csp_engine`."""

import gc


def main() -> None:
    gc.disable()  # modules last until the end, so no collection need look through them
    from csp_engine.cli import main as command_line

    gc.freeze()
    gc.set_threshold(50_000)  # with threads, as under `--jobs`, loading cannot pause it
    gc.enable()
    try:
        command_line.main()
    finally:
        gc.freeze()  # nor need the one at exit


if __name__ == "__main__":
    main()
