"""The highest CUDA that each driver branch supports natively. The catalog reads it too."""

NATIVE_CUDA: dict[int, tuple[int, int]] = {
    470: (11, 4),
    525: (12, 0),
    535: (12, 2),
    550: (12, 4),
    560: (12, 6),
    570: (12, 8),
    575: (12, 9),
    580: (13, 0),
    590: (13, 1),
    595: (13, 2),
}
