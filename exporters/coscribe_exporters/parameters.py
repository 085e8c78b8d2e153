"""The parameters of a template, and the values that each accepts."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from coscribe_exporters.wrong_values import WrongValue

PAPERS = {
    "a3": (841.89, 1190.55),
    "a4": (595.28, 841.89),
    "a5": (419.53, 595.28),
    "letter": (612.0, 792.0),
    "legal": (612.0, 1008.0),
}
POINTS_PER_MM = 72 / 25.4
MIN_TEXT_MM = 70
MAX_STYLESHEET_CHARACTERS = 50_000
FIELD_KEY = re.compile(r"[\w-]{1,40}")
LANGUAGE_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z]{4})?(?:[-_]([a-z]{2}))?", re.I | re.A)

_POINTS = {"mm": POINTS_PER_MM, "cm": 10 * POINTS_PER_MM, "in": 72, "pt": 1}


def _length_in(unit: str) -> BeforeValidator:
    def convert(value: Any) -> float:
        found = re.fullmatch(r"(-?\d*[.,]?\d+) ?(mm|cm|in|pt)?", str(value).strip().lower()[:40])
        if not found:
            raise WrongValue(
                "value_not_length",
                "it should be a number of {unit}, or a length such as 2cm or 11pt",
                unit=unit,
            )
        return round(
            float(found[1].replace(",", ".")) * _POINTS[found[2] or unit] / _POINTS[unit], 3
        )

    return BeforeValidator(convert)


def _color(value: str) -> str:
    if re.fullmatch(r"#[0-9a-fA-F]{6}", value):
        return value.lower()
    from PIL import ImageColor

    try:
        red, green, blue = ImageColor.getrgb(value)  # type: ignore[misc]
        return "#" + bytes((red, green, blue)).hex()
    except ValueError:
        raise WrongValue(
            "value_not_color", "it should be a colour such as #1b3a5c or red"
        ) from None


def _font(value: str) -> str:
    if not re.fullmatch(r"\w[\w .+-]{0,62}", value):
        raise WrongValue("value_not_font", "it should be the name of one font, such as Arial")
    return value


def _language(value: str) -> str:
    if value and not LANGUAGE_TAG.fullmatch(value):
        raise WrongValue("value_not_language", "it should be a language tag such as fr or en-GB")
    return value


def _field_keys(value: Any) -> tuple[str, ...]:
    listed = value.split(",") if isinstance(value, str) else value
    if isinstance(listed, list | tuple) and all(isinstance(each, str) for each in listed):
        keys = tuple(dict.fromkeys(filter(None, map(str.strip, listed))))
        if len(keys) <= 20 and all(map(FIELD_KEY.fullmatch, keys)):
            return keys
    raise WrongValue(
        "value_not_field_names", "it should list up to 20 names of one word, such as date, place"
    )


def names_a_file(stylesheet: str) -> bool:
    return "{" not in stylesheet and stylesheet.strip().lower().endswith(".css")


def _css(value: str) -> str:
    if names_a_file(value):
        raise WrongValue(
            "value_not_css", "it should be the CSS itself, since only a command can read a file"
        )
    return value if value.strip() else ""


_AnyCase = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
Margin = Annotated[float, Field(ge=10, le=100), _length_in("mm")]
TextSize = Annotated[float, Field(ge=6, le=24), _length_in("pt")]
HeadingSize = Annotated[float, Field(ge=6, le=60), _length_in("pt")]
Color = Annotated[str, AfterValidator(_color)]
Font = Annotated[str, AfterValidator(_font)]
Line = Annotated[str, Field(max_length=200)]
FieldKeys = Annotated[tuple[str, ...], BeforeValidator(_field_keys)]
Stylesheet = Annotated[str, Field(max_length=MAX_STYLESHEET_CHARACTERS), AfterValidator(_css)]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Page(Section):
    paper: Annotated[Literal["a3", "a4", "a5", "letter", "legal"], _AnyCase]
    orientation: Annotated[Literal["portrait", "landscape"], _AnyCase]

    @property
    def size(self) -> tuple[float, float]:
        """Width and height, in points."""
        short, long = PAPERS[self.paper]
        return (short, long) if self.orientation == "portrait" else (long, short)


class Margins(Section):
    """In millimetres."""

    top: Margin
    bottom: Margin
    left: Margin
    right: Margin


class Fonts(Section):
    body: Font
    headings: Font
    code: Font


class Sizes(Section):
    """In points."""

    body: TextSize
    title: HeadingSize
    heading1: HeadingSize
    heading2: HeadingSize
    heading3: HeadingSize
    code: TextSize
    small: TextSize


class Text(Section):
    line_spacing: Annotated[float, Field(ge=1, le=3)]
    paragraph_spacing: Annotated[float, Field(ge=0, le=48), _length_in("pt")]
    justify: bool


class Colors(Section):
    text: Color
    headings: Color
    links: Color
    muted: Color
    rules: Color
    shading: Color
    highlight: Color
    note: Color
    tip: Color
    important: Color
    warning: Color
    caution: Color
    keyword: Color
    string: Color
    number: Color
    comment: Color
    function: Color


class Headings(Section):
    numbered: bool


class Contents(Section):
    show: bool
    depth: Annotated[int, Field(ge=1, le=6)]


class Cover(Section):
    show: bool


class HeaderSheet(Section):
    """A table of labelled fields under the title."""

    fields: FieldKeys


class Letter(Section):
    window: Annotated[Literal["left", "right"], _AnyCase]


class Logo(Section):
    image: str
    """The `src` of an image, as in a document. Empty for none."""
    width: Annotated[float, Field(ge=5, le=100), _length_in("mm")]
    align: Annotated[Literal["left", "center", "right"], _AnyCase]
    pages: Annotated[Literal["first", "all"], _AnyCase]


class Quotes(Section):
    boxed: bool


class Code(Section):
    highlight: bool


class Pdf(Section):
    archive: bool
    """PDF/A."""
    accessible: bool
    """PDF/UA."""


class RunningLine(Section):
    """A header or a footer: text with fields in braces."""

    left: Line
    center: Line
    right: Line


class Markdown(Section):
    style: Annotated[Literal["source", "mdformat", "finished"], _AnyCase]


class Parameters(Section):
    name: Annotated[str, Field(min_length=1, max_length=100)]
    language: Annotated[str, AfterValidator(_language)] = ""
    form: Annotated[Literal["document", "letter"], _AnyCase]
    stylesheet: Stylesheet
    page: Page
    margins: Margins
    fonts: Fonts
    sizes: Sizes
    text: Text
    colors: Colors
    headings: Headings
    contents: Contents
    cover: Cover
    sheet: HeaderSheet
    letter: Letter
    logo: Logo
    quotes: Quotes
    code: Code
    header: RunningLine
    footer: RunningLine
    pdf: Pdf
    markdown: Markdown

    @model_validator(mode="after")
    def _leave_room_for_text(self) -> Self:
        width, height = (side / POINTS_PER_MM for side in self.page.size)
        margins = self.margins
        room = min(width - margins.left - margins.right, height - margins.top - margins.bottom)
        if room < MIN_TEXT_MM:
            raise WrongValue(
                "margins_too_wide",
                "The margins leave less than {least} mm of the page for text",
                least=MIN_TEXT_MM,
            )
        return self
