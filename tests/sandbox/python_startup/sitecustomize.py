"""Spares a Pulumi program the garbage collector, which takes half of its CPU time.

The providers' SDKs define thousands of classes that never become garbage. The collector walks them again and again
during the imports, and once more at exit. A program lives for seconds, so it can do without.
"""

import atexit
import gc

gc.disable()
atexit.register(gc.freeze)
