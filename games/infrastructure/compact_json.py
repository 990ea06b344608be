"""JSON without spaces. Making the encoder once saves more than half the time of a small message."""

import json

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
