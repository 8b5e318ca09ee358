"""Open the window from a checkout, in the environment that scripts/setup makes."""

import sys

from attractorlab.gui.app import main

if __name__ == "__main__":
    sys.exit(main())
