"""What pages and sockets share: who is asking, how much they may ask, and links and files."""
