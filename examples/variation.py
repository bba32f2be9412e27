"""A variation on the spectroface: does a Hann window before the Fourier transform help?

Usage: python variation.py FOLDER, with a subfolder of cropped faces for each person, such as ORL.
"""

import sys

import numpy as np
from numpy.typing import ArrayLike

import spectroface

paper = spectroface.Extractor("spectroface")
window = np.outer(np.hanning(32), np.hanning(32))


def windowed(face: spectroface.Face) -> ArrayLike:
    band = paper.stages(face)["low-band"]
    magnitudes = np.abs(np.fft.rfft2(band * window))
    return np.asarray(np.log(2000 + magnitudes))


samples = spectroface.load(sys.argv[1], cropped=True)
baseline = spectroface.evaluate(samples, method="spectroface", splits=20, pairs=False)
variation = spectroface.evaluate(samples, method=windowed, splits=20, pairs=False)
print("spectroface:", baseline.rank1)
print("windowed:   ", variation.rank1)
print(variation.compare(baseline))
