"""The commonest requests about the look, read by code for a model that cannot call tools."""

import re
from typing import Any

from coscribe.assistant.small_models.wording import without_courtesy
from coscribe.features.templates.requests import TemplateRequest

_TEMPLATES = {
    "letter": "letter|lettre|courrier",
    "minutes": "minutes|compte.rendu|procès.verbal",
    "report": "report|rapport",
    "protocol": "protocole?",
    "default": "default|par défaut",
}
_COLORS = {
    "red": "red|rouges?",
    "blue": "blue|bleue?s?",
    "green": "green|verte?s?",
    "black": "black|noire?s?",
    "gray": "gr[ae]y|grise?s?",
    "darkorange": "oranges?",
    "purple": "purple|violet(?:te)?s?",
}
_ROLES = {"headings": "headings|titles|titres", "links": "links|liens", "text": "text|texte"}
_LONGEST_REQUEST = 200
_COLORING = re.compile(
    r"(?:make|turn|put|colou?r|met|passe|rend|colore)\w* (?:all |tous )?(?:the |les? )?"
    r"(?P<role>\w+) (?:in |en )?(?P<color>\w+)"
)
_SWITCHING = re.compile(
    r"(?:use|apply|switch to|utilise|applique|passe)\w* (?:the |le |au )?"
    r"(?:(?P<before>.+) template|modèle (?:de )?(?P<after>.+))"
)
_WHOLE_REQUESTS: dict[str, dict[str, Any]] = {
    r"num(?:ber|érot\w+) (?:the |les )?(?:headings|titres)": {"set": {"headings.numbered": True}},
    r"(?:\w+ ){1,4}(?:in|to|en) (?:landscape|paysage)": {"set": {"page.orientation": "landscape"}},
    r"justif\w+ (?:the text|le texte)": {"set": {"text.justify": True}},
    r"(?:restore|reset|rétabli\w*) (?:the (?:original )?look|l.apparence(?: d.origine)?)": {
        "reset": True
    },
}


def asked_look(request: str) -> TemplateRequest | None:
    """Only if that is all that the request says."""
    if len(request) > _LONGEST_REQUEST:
        return None
    request = without_courtesy(request).lower().strip(" ,.!?\u00a0\n")
    if found := _COLORING.fullmatch(request):
        role, color = _named(_ROLES, found["role"]), _named(_COLORS, found["color"])
        if role and color:
            return TemplateRequest(set={f"colors.{role}": color})
    found = _SWITCHING.fullmatch(request)
    if name := found and _named(_TEMPLATES, found["before"] or found["after"]):
        return TemplateRequest(template=name)
    whole = (each for pattern, each in _WHOLE_REQUESTS.items() if re.fullmatch(pattern, request))
    return next(map(TemplateRequest.model_validate, whole), None)


def template_for(request: str) -> str | None:
    """Returns the template of the kind of text that a request for a draft names first."""
    kinds = {name: _TEMPLATES[name] for name in ("letter", "minutes", "report")}
    pattern = "|".join([*kinds.values(), "e?-?mail|courriel|memo|note"])
    found = re.search(rf"\b(?:{pattern})\b", request[:_LONGEST_REQUEST].lower())
    return _named(kinds, found[0]) if found else None


def _named(spellings: dict[str, str], word: str) -> str | None:
    return next((name for name, each in spellings.items() if re.fullmatch(each, word)), None)
