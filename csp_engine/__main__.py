"""`python -m csp_engine` is `csp`."""

from csp_engine.cli.main import main

main()
