"""Recognises people from one photo each on an ordinary CPU. See docs/python.md."""

from ._base import Info, Person
from ._native import lib as _lib
from ._native import text as _text
from .attendance import Attendance, Site
from .errors import (
    AmbiguousError,
    ArgumentError,
    ClosedError,
    DamagedError,
    Error,
    ExistsError,
    FaceError,
    FormatError,
    InputOutputError,
    LimitError,
    NotFoundError,
    OutOfMemoryError,
)
from .evaluation import Comparison, Rate, Report, Trial, evaluate
from .extractor import Extractor
from .faces import Box, Face, detect
from .gallery import Gallery
from .inputs import Sample, load
from .opencv import FaceRecognizer
from .people import Change, Photo
from .search import Answer, Candidate, Explanation, Region, compare
from .tracker import Event, Track, Tracker

__version__ = _text(_lib.spf_version())
__all__ = [
    "AmbiguousError",
    "Answer",
    "ArgumentError",
    "Attendance",
    "Box",
    "Candidate",
    "Change",
    "ClosedError",
    "Comparison",
    "DamagedError",
    "Error",
    "Event",
    "ExistsError",
    "Explanation",
    "Extractor",
    "Face",
    "FaceError",
    "FaceRecognizer",
    "FormatError",
    "Gallery",
    "Info",
    "InputOutputError",
    "LimitError",
    "NotFoundError",
    "OutOfMemoryError",
    "Person",
    "Photo",
    "Rate",
    "Region",
    "Report",
    "Sample",
    "Site",
    "Track",
    "Tracker",
    "Trial",
    "compare",
    "detect",
    "evaluate",
    "load",
]
