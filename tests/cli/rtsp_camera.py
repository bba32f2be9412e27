"""An RTSP camera on loopback, by GStreamer's server, for the system's Python.

Usage: rtsp_camera.py PORT JPEG

It shows the picture for ever at /door, to the user "ann" with the password "s3cret", and prints its
port once it listens. PORT 0 takes a free one.
"""

import sys

import gi

gi.require_version("Gst", "1.0")
gi.require_version("GstRtspServer", "1.0")
from gi.repository import GLib, Gst, GstRtspServer  # noqa: E402

Gst.init(None)
factory = GstRtspServer.RTSPMediaFactory()
factory.set_launch(
    f"filesrc location={sys.argv[2]} ! jpegdec ! imagefreeze is-live=true ! videoconvert"
    " ! video/x-raw,format=I420,framerate=10/1 ! jpegenc quality=95 ! rtpjpegpay name=pay0"
)
permissions = GstRtspServer.RTSPPermissions()
for permission in ("media.factory.access", "media.factory.construct"):
    permissions.add_permission_for_role("viewer", permission, True)
factory.set_permissions(permissions)

token = GstRtspServer.RTSPToken()
token.set_string("media.factory.role", "viewer")
auth = GstRtspServer.RTSPAuth()
auth.add_basic(GstRtspServer.RTSPAuth.make_basic("ann", "s3cret"), token)

server = GstRtspServer.RTSPServer(address="127.0.0.1", service=sys.argv[1])
server.set_auth(auth)
server.get_mount_points().add_factory("/door", factory)
server.attach(None)
print(server.get_bound_port(), flush=True)

loop = GLib.MainLoop()
GLib.timeout_add_seconds(300, loop.quit)  # in case a failed test leaves it behind
loop.run()
