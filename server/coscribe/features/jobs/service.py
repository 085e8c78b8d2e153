"""A person's own jobs. To anyone else, administrators included, they do not exist."""

from coscribe.access.accounts import Actor
from coscribe.features.jobs.views import JobView, job_view
from coscribe.jobs import queries
from coscribe.jobs.service import Jobs
from coscribe.storage.store import Store


class OwnJobs:
    def __init__(self, store: Store, jobs: Jobs) -> None:
        self._store = store
        self._jobs = jobs

    async def list_for(self, actor: Actor) -> list[JobView]:
        return [job_view(job) for job in await self._store.read(queries.of_owner, actor.id)]

    async def get(self, actor: Actor, job_id: str) -> JobView:
        return job_view(await self._store.read(queries.owned, job_id, actor.id))

    async def cancel(self, actor: Actor, job_id: str) -> JobView:
        """Stops the job and keeps what it has done. One that has finished stays as it is."""
        await self.get(actor, job_id)
        await self._jobs.cancel(job_id)
        return await self.get(actor, job_id)
