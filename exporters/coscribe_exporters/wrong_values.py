"""Why Pydantic refused a value, as an explanation."""

import re

from pydantic_core import ErrorDetails

from coscribe_document.causes import Cause, ExplainedError, Explanation, keyed


class WrongValue(ExplainedError, ValueError):
    """A validator of ours refuses a value. The message is a clause, with no full stop."""


def reason_for(fault: ErrorDetails) -> Explanation:
    """Returns our validator's explanation, or else Pydantic's words with their cause."""
    error = fault.get("ctx", {}).get("error")
    if isinstance(error, WrongValue):
        return error.explanation
    return Explanation(fault["msg"].removeprefix("Value error, "), _cause_of(fault))


def _cause_of(fault: ErrorDetails) -> Cause:
    limits = fault.get("ctx", {})
    match fault["type"]:
        case "greater_than_equal":
            return keyed("value_too_small", least=limits["ge"])
        case "greater_than":
            return keyed("value_not_above", limit=limits["gt"])
        case "less_than_equal":
            return keyed("value_too_large", most=limits["le"])
        case "string_too_short":
            return keyed("value_too_short", count=limits["min_length"])
        case "string_too_long":
            return keyed("value_too_long", most=limits["max_length"])
        case "too_long":
            return keyed("value_too_many_items", most=limits["max_length"])
        case "string_pattern_mismatch":
            return keyed("value_off_pattern", pattern=limits["pattern"])
        case "literal_error":
            return keyed("value_not_among", choices=re.findall("'(.*?)'", limits["expected"]))
        case "float_parsing" | "float_type" | "finite_number":
            return keyed("value_not_number")
        case "int_parsing" | "int_parsing_size" | "int_type" | "int_from_float":
            return keyed("value_not_integer")
        case "bool_parsing" | "bool_type":
            return keyed("value_not_boolean")
        case "string_type" | "string_unicode":
            return keyed("value_not_text")
        case "missing":
            return keyed("value_missing")
    return keyed("value_refused", reason=fault["msg"])
