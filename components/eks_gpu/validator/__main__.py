"""`python3 -m validator validate|operator-check`"""

import os
import sys

from .commands import main

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:], os.environ))
