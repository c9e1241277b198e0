"""Par, winnability, reviews and hints. Importing any module here may load Numba."""
