"""The play socket: its messages and its consumers."""
