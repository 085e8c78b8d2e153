"""Another site, on loopback, which serves one picture and remembers who asked."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from threading import Thread

from PIL import Image


def picture(width, height=30, format="PNG"):
    """Tests tell pictures apart by their width."""
    data = BytesIO()
    Image.new("RGB", (width, height), "teal").save(data, format)
    return data.getvalue()


class _Pages(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_response(200 if self.path == "/map.png" else 404)
        self.end_headers()
        self.wfile.write(picture(77))

    def log_message(self, *_):
        pass


class OtherSite(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Pages)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url, self.asked = f"http://{self.host}", []
        Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
