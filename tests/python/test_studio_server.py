"""The guards of the studio's server. tests/ecosystem tries its page in a browser."""

import http.client
import json
import urllib.parse
from pathlib import Path

from studio_support import RULES, StudioCase


class StudioServerTest(StudioCase):
    def send(self, method, path, body=None, **headers):
        url = urllib.parse.urlsplit(self.address)
        connection = http.client.HTTPConnection(url.netloc, timeout=20)
        self.addCleanup(connection.close)
        usual = {"Wordkin-Key": url.fragment, "Content-Type": "application/json"}
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, path, body, usual | headers)
        response = connection.getresponse()
        return response.status, response.read()

    def call(self, name, **request):
        status, body = self.send("POST", f"/api/{name}", json.dumps(request))
        return status, json.loads(body)

    def test_it_listens_on_loopback_alone(self):
        port = f"{urllib.parse.urlsplit(self.address).port:04X}"
        rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
        listening = [row[1] for row in rows if row[1].endswith(port) and row[3] == "0A"]
        self.assertEqual(listening, [f"0100007F:{port}"])

    def test_other_hosts_origins_and_keys_are_refused(self):
        self.assertEqual(self.send("POST", "/api/open", "{}")[0], 200)
        for headers in (
            {"Host": "example.org"},
            {"Origin": "http://example.org"},
            {"Origin": "null"},
            {"Wordkin_Key": ""},
        ):
            self.assertEqual(self.send("POST", "/api/open", "{}", **headers)[0], 403, headers)
        self.assertEqual(self.send("GET", "/", Host="example.org")[0], 403)

    def test_it_serves_no_file_but_its_own_page(self):
        self.assertEqual(self.send("GET", "/")[0], 200)
        for path in "/xx.rules", "/xx/xx.rules", "/../words.txt", "/api/open":
            self.assertEqual(self.send("GET", path)[0], 404, path)

    def test_bad_and_huge_requests_are_refused(self):
        for body in "", "[]", '{"text": 1}', "[" * 100_000:
            self.assertEqual(self.send("POST", "/api/test", body)[0], 400)
        self.assertEqual(self.send("POST", "/api/test", "x" * (9 << 20))[0], 413)
        self.assertEqual(self.call("test", text=RULES)[1]["passed"], 1)

    def test_saving_keeps_a_change_made_elsewhere_and_a_byte_order_mark(self):
        version = self.call("open")[1]["version"]
        self.grammar.write_text("\ufeff! theirs\n")
        self.assertEqual(self.call("save", text="! mine\n", version=version)[0], 409)
        self.assertEqual(self.grammar.read_text(), "\ufeff! theirs\n")
        version = self.call("open")[1]["version"]
        self.assertEqual(self.call("save", text="! mine\n", version=version)[0], 200)
        self.assertEqual(self.grammar.read_text(), "\ufeff! mine\n")

    def test_a_second_verdict_replaces_the_first(self):
        for verdict in "right", "wrong", "wrong":
            self.call("record", word="corner", answer="corn", verdict=verdict)
        rows = (self.folder / "xx" / "retrieve-tests.tsv").read_text().splitlines()
        self.assertEqual(rows[1:], ["corner\tcorn\twrong"])

    def test_a_recorded_test_stays_one_row_inside_the_pack(self):
        self.assertEqual(self.call("record", word="a\nb", answer="c\td")[0], 400)
        (self.folder / "xx" / "retrieve-tests.tsv").symlink_to("../outside.tsv")
        self.assertEqual(self.call("record", word="baker", answer="bake")[0], 400)
        self.assertFalse((self.folder / "outside.tsv").exists())
