"""Par, winnability, reviews, hints and the coach. Most modules here load Numba."""
