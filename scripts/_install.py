"""Install the project into .venv for scripts/classeval ("run") or scripts/test ("dev")."""

import fcntl
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"


def install(kind: str) -> None:
    stamp = VENV / f"{kind}.stamp"
    wanted = f"{ROOT}\n".encode() + (ROOT / "pyproject.toml").read_bytes()
    python = VENV / "bin" / "python"
    if python.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Setting up {VENV}; this happens once and takes a minute or two.", flush=True)
    if not (python.exists() and (VENV / "bin" / "pip").exists()):
        subprocess.run([sys.executable, "-m", "venv", "--clear", str(VENV)], check=True)
    target = ".[dev]" if kind == "dev" else "."
    pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--no-compile", "--editable", target], cwd=ROOT, check=True)
    # pip would compile on one core, the libraries' own tests too, and leave out our package.
    compiler = [str(python), "-W", "ignore", "-m", "compileall", "-qq", "-j0", "-x", "/tests/"]
    subprocess.run([*compiler, "classeval_weka", ".venv/lib"], cwd=ROOT, check=False)
    stamp.write_bytes(wanted)


if __name__ == "__main__":
    with open(__file__) as lock:
        # Two first runs at once would otherwise install over each other.
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            install(sys.argv[1])
        except subprocess.CalledProcessError as error:
            sys.exit(f"Setting up .venv failed at: {' '.join(error.cmd)}")
