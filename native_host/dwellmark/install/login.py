"""Starts `dwellmark serve` at login: XDG autostart on Linux, launchd on macOS, the Run key on Windows."""

import plistlib
import re
import subprocess
import sys
from pathlib import Path

import platformdirs

from dwellmark.paths import home_dir, python_for_others

_NAME = "org.dwellmark.serve"
_RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
_FIRST_OPTION = re.compile(r'(?<=[ ">])-P(?=[ "<])')  # as each kind of entry delimits it


def start_at_login() -> None:
    _write_entry(_new_entry())


def follow_this_python() -> None:
    """An upgrade can move Python. The rest of the entry stays, as it names the profile's folder."""
    old, new = _read_entry(), _new_entry()
    if (old_options := _FIRST_OPTION.search(old)) and (new_options := _FIRST_OPTION.search(new)):
        _write_entry(new[: new_options.start()] + old[old_options.start() :])


def stop_starting_at_login() -> None:
    if not starts_at_login():
        return
    if sys.platform == "win32":
        import winreg

        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
            winreg.DeleteValue(key, _NAME)
    else:
        _entry_path().unlink()


def starts_at_login() -> bool:
    return bool(_read_entry())


def _new_entry() -> str:
    # The login does not see this shell's PATH or DWELLMARK_HOME.
    arguments = ["-P", "-m", "dwellmark", "serve", "--home", str(home_dir())]
    if sys.platform == "win32":
        return subprocess.list2cmdline([python_for_others().with_name("pythonw.exe"), *arguments])
    return (_launch_agent if sys.platform == "darwin" else _desktop_entry)([sys.executable, *arguments])


def _read_entry() -> str:
    """Empty if there is none."""
    try:
        if sys.platform == "win32":
            import winreg

            with winreg.OpenKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
                return str(winreg.QueryValueEx(key, _NAME)[0])
        return _entry_path().read_text(encoding="utf-8", errors="surrogateescape")
    except FileNotFoundError:
        return ""


def _write_entry(entry: str) -> None:
    if sys.platform == "win32":
        import winreg

        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
            winreg.SetValueEx(key, _NAME, 0, winreg.REG_SZ, entry)
    else:
        _entry_path().parent.mkdir(parents=True, exist_ok=True)
        _entry_path().write_text(entry, encoding="utf-8", errors="surrogateescape")


def _entry_path() -> Path:
    if sys.platform == "darwin":
        return Path.home() / "Library" / "LaunchAgents" / f"{_NAME}.plist"
    return platformdirs.user_config_path("autostart") / f"{_NAME}.desktop"


def _launch_agent(command: list[str]) -> str:
    # Without Interactive, launchd throttles the process.
    agent = {"Label": _NAME, "ProgramArguments": command, "RunAtLoad": True, "ProcessType": "Interactive"}
    return plistlib.dumps(agent).decode()


def _desktop_entry(command: list[str]) -> str:
    """The Desktop Entry Specification escapes twice: each argument, and then the whole value."""
    quoted = " ".join('"' + re.sub(r'(["`$\\])', r"\\\1", argument) + '"' for argument in command)
    value = quoted.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%")
    return f"[Desktop Entry]\nType=Application\nName=Dwellmark\nExec={value}\nTerminal=false\n"
