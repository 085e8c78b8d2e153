"""Opening a scratch store for the commands that run the chat on files."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from coscribe import failures
from coscribe.assistant.evaluation.rehearsal import BorrowedModel, Rehearsal
from coscribe.assistant.small_models.capability import Capability
from coscribe.assistant.steps.chat_model import ChatModel
from coscribe.providers.models import Models
from coscribe.settings import ModelSettings, database_url
from coscribe.storage.databases import FILE_NAME
from coscribe.storage.store import Store
from coscribe.wiring import open_services


@asynccontextmanager
async def open_rehearsal(data: Path) -> AsyncIterator[tuple[Rehearsal, BorrowedModel]]:
    """Unless the environment names a model, it is that of the store in `data`, and counts against
    its budget. Either way, that store says whether the model has passed its check.
    """
    # A run's failure is told once, by the command. Only a fault in Coscribe needs its trace.
    failures.logger.addFilter(lambda record: bool(record.exc_info))
    async with AsyncExitStack() as stack:
        store = None
        if database_url() or (data / FILE_NAME).exists():
            store = stack.enter_context(closing(Store(data, database_url())))
        paying = None if ModelSettings.from_environment().names_a_model else store
        models = Models(paying, data)
        stack.push_async_callback(models.close)
        scratch = Path(stack.enter_context(TemporaryDirectory(prefix="coscribe-")))
        services = await stack.enter_async_context(open_services(scratch, is_scratch=True))
        capability = Capability(store or services[Store])
        model = BorrowedModel(models, paying or services[Store], capability)
        services.add(ChatModel, model)
        yield services[Rehearsal], model
