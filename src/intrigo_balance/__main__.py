"""The `intrigo-balance` script, and `python -m intrigo_balance`."""


def main() -> None:
    try:
        from intrigo_balance.cli import main as command_line

        command_line()
    except KeyboardInterrupt:  # while the command line itself loads
        raise SystemExit(130) from None


if __name__ == "__main__":
    main()
