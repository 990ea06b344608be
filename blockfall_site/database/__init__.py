"""The database as its owner meets it: where it is, whose it is, and what is wrong with it."""
