"""What a host can do. `actions.perform` is the way in."""
