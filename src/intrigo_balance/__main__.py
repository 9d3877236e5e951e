"""The `intrigo-balance` script, and `python -m intrigo_balance`."""

import gc


def main() -> None:
    gc.set_threshold(100_000)  # loading and compiling make millions of objects, and nearly all stay in use
    try:
        from intrigo_balance.cli import main as command_line

        command_line()
    except KeyboardInterrupt:  # while the command line itself loads
        raise SystemExit(130) from None
    finally:
        gc.freeze()  # or Python would go through them all once more


if __name__ == "__main__":
    main()
