"""The sockets of a contest: the turn on the tablet, and the ranking screen."""
