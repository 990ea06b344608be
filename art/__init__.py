"""The lettering and the wordmark, drawn in blocks. `make art` builds them into static/."""
