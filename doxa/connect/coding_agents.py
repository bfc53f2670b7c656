"""Where each coding agent keeps a project's servers and hooks."""

from typing import NamedTuple


class CodingAgent(NamedTuple):
    name: str
    servers: str
    hooks: str
    events: tuple[str, str]
    """A session's start and its end."""
    grouped: bool
    """Its hooks come in groups, and it reads `hookSpecificOutput`."""
    advice: str
    chooses_shell: bool = False
    """A hook must ask it for PowerShell, or on Windows it may take Git Bash. The others take PowerShell there."""


CODING_AGENTS = {
    each.name: each
    for each in (
        CodingAgent(
            "claude-code", ".mcp.json", ".claude/settings.local.json", ("SessionStart", "SessionEnd"), True,
            "Start Claude Code in this folder, and approve the server doxa when it asks.", chooses_shell=True,
        ),
        CodingAgent(
            "codex", ".codex/config.toml", ".codex/hooks.json", ("SessionStart", "SessionEnd"), True,
            "Start Codex in this folder, and trust the project. It runs new hooks once you trust them in /hooks.",
        ),
        CodingAgent(
            "cursor", ".cursor/mcp.json", ".cursor/hooks.json", ("sessionStart", "sessionEnd"), False,
            "Open this folder in Cursor, and enable the server doxa in its MCP settings.",
        ),
    )
}  # fmt: skip
