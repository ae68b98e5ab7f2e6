"""`python -m limbsmith`."""

import sys

from limbsmith.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
