from hanoi_tui.cli import main

raise SystemExit(main())
