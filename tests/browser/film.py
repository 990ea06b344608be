"""Records a page as it moves, for the README's animation."""

import base64
import io
from itertools import pairwise

from PIL import Image

FRAME_SECONDS = 0.1
LONGEST_STILL = 2


class Film:
    def __init__(self, device):
        self.frames, self.rolling = [], True
        self.tools = device.context.new_cdp_session(device.page)
        self.tools.on("Page.screencastFrame", self._keep)
        self.tools.send("Page.startScreencast", {"format": "png", "maxWidth": 960})

    def _keep(self, frame):
        at = frame["metadata"]["timestamp"]
        if self.rolling:
            # The last of a burst is kept, since it is what stays on the screen.
            if self.frames and at - self.frames[-1][0] < FRAME_SECONDS:
                at = self.frames.pop()[0]
            self.frames.append((at, base64.b64decode(frame["data"])))
        self.tools.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    def save(self, path):
        self.tools.remove_listener("Page.screencastFrame", self._keep)
        self.tools.send("Page.stopScreencast")
        first, *rest = (Image.open(io.BytesIO(data)) for _, data in self.frames)
        lengths = [round(1000 * min(b[0] - a[0], LONGEST_STILL)) for a, b in pairwise(self.frames)]
        first.save(path, save_all=True, append_images=rest, duration=[*lengths, 2000], quality=60)
