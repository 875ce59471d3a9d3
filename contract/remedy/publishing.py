"""Push gated commits, and keep one draft pull request open for them through `gh`."""

import asyncio
import shutil

import msgspec

from contract.errors import ConfigurationError
from contract.remedy.plan import Plan
from contract.remedy.processes import Processes
from contract.remedy.record import Record
from contract.remedy.worktree import Worktree
from contract.reports.inert import code, prose
from contract.wording import count

SECONDS_TO_WAIT = 600
TASKS_LISTED = 100

_NO_PROMPTS = {"GIT_TERMINAL_PROMPT": "0", "GH_PROMPT_DISABLED": "1"}


class _PullRequest(msgspec.Struct, rename="camel"):
    url: str
    base_ref_name: str
    is_cross_repository: bool


class Publisher:
    def __init__(self, plan: Plan, record: Record, worktree: Worktree, processes: Processes) -> None:
        self._plan, self._record, self._worktree, self._processes = plan, record, worktree, processes
        remote = worktree.repository.ask("config", f"branch.{record.branch}.remote")
        self._remote = remote if remote and remote != "." else "origin"
        self._base = self._base_commit = ""
        self._pushed: str | None = None
        self._turn = asyncio.Lock()

    async def begin(self) -> None:
        """Check the branch against its base, and open the pull request if there is pushed work already."""
        if not shutil.which("gh"):
            raise ConfigurationError("--pr needs gh, the GitHub CLI; install it, or leave out --pr")
        branch, existing = self._record.branch, await self._find()
        rows = [row.split("\t") for row in (await self._git("ls-remote", "--symref")).splitlines()]
        default = next((value.removeprefix("ref: refs/heads/") for value, name in rows if name == "HEAD"), "")
        tips = {name.removeprefix("refs/heads/"): value for value, name in rows}
        self._base = self._plan.base or (existing.base_ref_name if existing else default)
        if self._base not in tips:
            raise ConfigurationError(f'{self._remote} has no branch "{self._base}"; set base in the plan')
        if self._base == branch:
            raise ConfigurationError(f"--pr would push to {branch} itself; first run git switch -c NAME")
        if existing and existing.base_ref_name != self._base:
            problem = f"{existing.url} merges into {existing.base_ref_name}, not {self._base}"
            raise ConfigurationError(f"{problem}; change its base, or the plan's")
        self._base_commit, self._pushed = tips[self._base], tips.get(branch)
        await self._git("fetch", *(f"refs/heads/{name}" for name in (self._base, branch) if name in tips))
        if not self._worktree.repository.ask("merge-base", self._base_commit, "HEAD"):
            raise ConfigurationError(f"{branch} shares no history with {self._base}; set base in the plan")
        if self._pushed and not self._worktree.holds(self._pushed):
            raise ConfigurationError(f"{self._remote} has commits on {branch} that you lack; pull them first")
        self._record.pull_request = existing.url if existing else ""
        if self._pushed and self._is_meaningful(self._pushed):
            await self._open()

    async def publish(self) -> None:
        """A failure stops no task. It is reported, and the next commit or run tries again."""
        async with self._turn:
            commit, self._record.push_failure = self._record.head, ""
            if not self._is_meaningful(commit):
                return
            try:
                if commit != self._pushed:
                    await self._git("push", f"{commit}:refs/heads/{self._record.branch}")
                    self._pushed = commit
                await self._open()
            except ConfigurationError as error:
                self._record.push_failure = str(error)

    def _is_meaningful(self, commit: str) -> bool:
        fork = self._worktree.repository.run("merge-base", self._base_commit, commit).strip()
        return bool(self._worktree.changed(fork, commit))

    async def _open(self) -> None:
        if self._record.pull_request:
            return
        if existing := await self._find():
            self._record.pull_request = existing.url
            return
        tasks = self._plan.tasks
        listed = (
            f"- {code(task.id)}: {prose(task.outcome.splitlines()[0])}" for task in tasks[:TASKS_LISTED]
        )
        body = "\n".join(
            [f"A plan of {count(len(tasks), 'task')}. Each that passes is one commit.\n", *listed]
        )
        where = (f"--head={self._record.branch}", f"--base={self._base}")
        words = ("gh", "pr", "create", "--draft", *where, f"--title={self._plan.title}", "--body-file=-")
        self._record.pull_request = (await self._run(*words, text=body)).strip().rpartition("\n")[2]

    async def _find(self) -> _PullRequest | None:
        filters = (f"--head={self._record.branch}", "--state=open")
        listed = await self._run("gh", "pr", "list", *filters, "--json=url,baseRefName,isCrossRepository")
        # A stranger's fork may have a branch of the same name.
        found = msgspec.json.decode(listed, type=list[_PullRequest])
        return next((each for each in found if not each.is_cross_repository), None)

    async def _git(self, command: str, *arguments: str) -> str:
        options = [word for word in arguments if word.startswith("--")]
        names = [word for word in arguments if word not in options]
        return await self._run(
            self._worktree.repository.program, command, *options, "--", self._remote, *names
        )

    async def _run(self, *words: str, text: str = "") -> str:
        finished = await self._processes.run(words, self._worktree.root, SECONDS_TO_WAIT, text, _NO_PROMPTS)
        if finished.problem:
            name = words[0].rpartition("/")[2]
            raise ConfigurationError(f"--pr: {name} {words[1]} {' '.join(finished.account.split())}")
        return finished.output
