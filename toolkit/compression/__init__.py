"""Compressed length as a stand-in for Kolmogorov complexity."""

from .compressors import COMPRESSORS, byte_costs, chances, compressed_length
from .continuations import rank_continuations
from .distance import ncd, ncd_matrix
from .player import Compressor

__all__ = [
    "COMPRESSORS",
    "Compressor",
    "byte_costs",
    "chances",
    "compressed_length",
    "ncd",
    "ncd_matrix",
    "rank_continuations",
]
