"""What a route takes from after the question mark."""

from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, Field, ValidationError
from starlette.requests import Request

from coscribe.errors import WrongCall
from coscribe.workspace.change_list import first_fault
from coscribe_exporters.export import FORMATS

Query = TypeVar("Query", bound=BaseModel)


class AsFormat(BaseModel):
    format: Annotated[str, AfterValidator(str.lower)] = Field(
        default="md",
        examples=[*FORMATS],
        description=f"{', '.join(FORMATS)}; for one document, zip is Markdown with its images.",
    )


def query(request: Request, shape: type[Query]) -> Query:
    """A parameter that is empty counts as absent."""
    try:
        return shape.model_validate({k: v for k, v in request.query_params.items() if v})
    except ValidationError as error:
        raise WrongCall(f"The request's query is wrong: {first_fault(error)}") from None
