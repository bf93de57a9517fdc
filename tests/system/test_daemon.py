"""Detaching, the user, and systemd."""
import contextlib
import os
import pathlib
import pwd
import select
import signal
import socket
import subprocess
import unittest

from harness import INAROWD, PATIENCE, Case, built_with, until


class Detached(Case):
    def detach(self, *flags, **options):
        parent = self.spawn(*INAROWD, "--daemon", "--listen", "127.0.0.1:0", "--pidfile", "pid", "--log-file", "log", "--data-dir", "in/data", *flags, **options)
        self.assertEqual(parent.wait(PATIENCE), 0)
        pid = int((self.dir / "pid").read_text())
        handle = os.pidfd_open(pid)
        self.addCleanup(self.end, handle)
        return pid, handle, int((self.dir / "log").read_text().rsplit(":", 1)[1])

    def end(self, handle):
        with contextlib.suppress(ProcessLookupError):
            signal.pidfd_send_signal(handle, signal.SIGTERM)
        self.assertTrue(select.select([handle], [], [], PATIENCE)[0])

    def test_the_parent_tells_the_truth(self):
        (self.dir / "pid").write_text("99999999\n")
        pid, handle, port = self.detach()
        self.assert_has(self.connect(port).greeting, type="welcome")
        self.assertEqual(os.getsid(pid), pid)
        for flags, cause in [(["--pidfile", "pid"], "locked"), (["--data-dir", "in/data"], "in use"), (["--pidfile", "log"], "no pid file"),
                             (["--listen", f"127.0.0.1:{port}"], str(port))]:
            self.assertIn(cause, self.run_program(*INAROWD, "--daemon", "--listen", "127.0.0.1:0", "--log-file", "other", *flags, status=1).stderr)
        self.assertIn("missing", self.run_program(*INAROWD, "--daemon", "--config", "missing", status=78).stderr)
        self.end(handle)
        self.assertFalse((self.dir / "pid").exists())

    def test_it_lets_go_of_what_it_inherited(self):
        ours, theirs = socket.socketpair()
        with ours, theirs:
            self.detach("--log-level", "warn", pass_fds=[theirs.fileno()])
            theirs.close()
            ours.settimeout(PATIENCE)
            self.assertEqual(ours.recv(1), b"")

    @unittest.skipUnless(os.geteuid() == 0, "needs root")
    def test_the_log_is_opened_with_the_users_rights(self):
        self.dir.chmod(0o755)
        (self.dir / "private").touch(0o600)
        (self.dir / "log").symlink_to("private")
        self.assertIn("Permission denied", self.run_program(*INAROWD, "--user", "nobody", "--no-store", "--listen", "127.0.0.1:0", "--log-file", "log", status=1).stderr)

    @unittest.skipUnless(os.geteuid() == 0, "needs root")
    def test_as_nobody_it_keeps_a_game_through_a_reload_and_a_restart(self):
        nobody = pwd.getpwnam("nobody")
        os.chown(self.dir, nobody.pw_uid, -1)
        pid, handle, port = self.detach("--user", "nobody", extra_groups=[0], umask=0o077)
        status = dict(line.split(":", 1) for line in pathlib.Path(f"/proc/{pid}/status").read_text().splitlines())
        self.assertEqual([set(map(int, status[key].split())) for key in ("Uid", "Gid", "Groups")],
                         [{nobody.pw_uid}, {nobody.pw_gid}, set(os.getgrouplist("nobody", nobody.pw_gid))])
        peer = self.connect(port)
        token = peer.ask("play", opponent="computer")["token"]
        log = self.dir / "log"
        log.rename(self.dir / "log.1")
        os.kill(pid, signal.SIGHUP)
        until(lambda: log.exists() and "reloaded" in log.read_text(), "the log is reopened")
        peer.ask("move", row=2, col=2)
        self.end(handle)
        self.assert_has(self.connect(self.detach("--user", "nobody")[2]).ask("resume", token=token), ply=2)

    @built_with("SYSTEMD")
    def test_it_takes_systemds_socket_and_says_when_it_is_ready(self):
        with socket.create_server(("127.0.0.1", 0)) as listener, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
            manager.bind(str(self.dir / "notify"))
            manager.settimeout(PATIENCE)
            self.env.update(NOTIFY_SOCKET=str(self.dir / "notify"), LISTEN_FDS="1")
            self.spawn("sh", "-c", 'LISTEN_PID=$$ exec "$0" "$@" --no-store 3<&0 </dev/null', *INAROWD, stdin=listener, stderr=subprocess.DEVNULL)
            self.assertEqual(manager.recv(100), b"READY=1")
            self.assert_has(self.connect(listener.getsockname()[1]).greeting, type="welcome")

    def test_lines_for_the_journal_have_a_priority(self):
        with open(self.dir / "journal", "w") as journal:
            status = os.fstat(journal.fileno())
            self.env["JOURNAL_STREAM"] = f"{status.st_dev}:{status.st_ino}"
            self.spawn(*INAROWD, "--listen", "127.0.0.1:0", stderr=journal)
        until(lambda: "\n<6>listening on" in (self.dir / "journal").read_text(), "the line has its priority")

    @unittest.skipUnless(os.geteuid() == 0, "needs root")
    def test_a_syslog_that_does_not_read_holds_up_no_game(self):
        if subprocess.run(["unshare", "--mount", "true"]).returncode != 0:
            self.skipTest("may not mount")
        (self.dir / "dev").mkdir()
        (self.dir / "dev/null").touch()
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as syslog:
            syslog.bind(str(self.dir / "dev/log"))
            syslog.settimeout(PATIENCE)
            self.run_program("unshare", "--mount", "sh", "-c", 'mount --bind /dev/null dev/null && mount --rbind dev /dev && exec "$@"', "-",
                             *INAROWD, "--daemon", "--no-store", "--listen", "127.0.0.1:0", "--pidfile", "pid")
            self.addCleanup(self.end, os.pidfd_open(int((self.dir / "pid").read_text())))
            self.assertRegex(syslog.recv(1000), rb"^<30>inarowd\[\d+\]: inarowd")
            peer = self.connect(int(syslog.recv(1000).rsplit(b":", 1)[1]))
            for _ in range(1000):
                peer.ask("play", opponent="computer")
                self.assert_has(peer.ask("resign"), status="over")
