from hanoi_tui.cli import main

if __name__ == "__main__":  # and not in the processes that encode a GIF
    raise SystemExit(main())
