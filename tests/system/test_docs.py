"""The docs and the translations stay in step with the programs."""
import json
import re
import subprocess
import sys

from harness import INAROW, INAROWD, SOURCE, Case


def read(name):
    return (SOURCE / name).read_text().replace("\\-", "-")


class Docs(Case):
    def flags(self, program):
        return set(re.findall(r"(?m)^ +--([a-z-]+)", self.run_program(program, "--help").stdout))

    def test_the_man_pages_list_the_flags_of_help(self):
        for program, page in [(INAROWD[0], "docs/inarowd.8.in"), (INAROW, "docs/inarow.6")]:
            self.assertEqual(set(re.findall(r"(?m)^\.TP\n\.BI? --([a-z-]+)", read(page))), self.flags(program))

    def test_the_sample_configuration_has_every_setting_and_is_valid(self):
        settings = re.findall(r"(?m)^#([a-z-]+) = (.*)", read("server/inarowd.conf"))
        self.assertEqual({name for name, _ in settings}, self.flags(INAROWD[0]) - {"help", "version", "config", "check-config", "control", "import", "restore",
                                                                                   "serve-fd"})
        (self.dir / "conf").write_text("".join(f"{name} = {value}\n" for name, value in settings if not name.startswith(("tls", "https"))))
        self.run_program(*INAROWD, "--config", "conf", "--check-config")

    def test_the_man_page_lists_the_settings_that_need_a_restart(self):
        settings = re.findall(r'(?s)\{"([a-z-]+)", (.*?)\},\n', read("server/config/settings.c").split("SETTINGS[] =")[1])
        listed = re.search(r"need a restart:\n(.*)\.", read("docs/inarowd.conf.5.in"))[1]
        self.assertEqual(set(re.split(", | and ", listed)), {name for name, rest in settings if "AT_START" in rest})

    def test_every_link_leads_to_a_heading(self):
        for page in [SOURCE / "README.md", *SOURCE.glob("docs/*.md")]:
            for name, anchor in re.findall(r"\]\(([\w./]*)#([\w-]+)\)", page.read_text()):
                headings = re.findall(r"(?m)^#+ (.*)", (page.parent / name if name else page).read_text())
                self.assertIn(anchor, [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings], page)

    def test_the_protocol_page_has_every_request(self):
        listed = {row["type"] for row in self.server().connect().ask("help")["requests"]}
        self.assertLessEqual(listed, set(re.findall(r"(?m)^\| `(\w+)` \|", read("docs/protocol.md"))))

    def test_the_protocol_pages_bot_plays_its_games_through_a_crash(self):
        (self.dir / "bot.py").write_text(re.search(r"(?s)```python\n(.*?)```", read("docs/protocol.md"))[1])
        server = self.server("--fill-after", 0)
        rival = server.connect()
        token = rival.ask("play", opponent="human", seat="o")["token"]
        bot = self.spawn(sys.executable, "bot.py", "127.0.0.1", server.port, 3, stdout=subprocess.PIPE)
        rival.wait(ply=1)
        server.crash()
        server.start()
        rival = server.connect()
        rival.ask("resume", token=token)
        rival.ask("quit")
        self.assertRegex(" ".join(re.findall(r"'reason': '(\w+)'", bot.stdout.read().decode())), "^resign( line| full){2}$")

    def test_the_protocol_pages_state_has_the_fields_of_a_real_one(self):
        peer = self.server().connect()
        peer.ask("play", opponent="computer")
        peer.ask("move", row=2, col=2)
        self.assertEqual(list(json.loads(re.search(r"(?s)```json\n(.*?)```", read("docs/protocol.md"))[1])), list(peer.next()))

    def test_every_text_is_translated_with_the_same_formats(self):
        (self.dir / "all.pot").write_text(self.run_program(SOURCE / "common/po/extract").stdout)
        catalogues = list((SOURCE / "common/po").glob("*.po"))
        self.assertTrue(catalogues)
        for catalogue in catalogues:
            self.run_program("msgcmp", catalogue, "all.pot")
            self.run_program("msgmerge", "--quiet", catalogue, "all.pot", "-o", "merged.po")
            self.run_program("msgfmt", "--check-format", "-o", "/dev/null", "merged.po")
