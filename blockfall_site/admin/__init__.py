"""The admin as a whole. Each app registers its own pages."""
