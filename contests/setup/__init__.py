"""Starting contests: the form, head starts, rematches and heats."""
