"""The turns that are being played, and those who are watching them."""
