"""The few words that a site adds to its pages, in the site's language."""

from collections.abc import Mapping
from typing import Literal

Language = Literal["en", "fr"]

WORDS: Mapping[Language, Mapping[str, str]] = {
    "en": {
        "skip": "Skip to the text",
        "pages": "Pages",
        "home": "Home",
        "on_this_page": "On this page",
        "neighbours": "Previous and next pages",
        "previous": "Previous",
        "next": "Next",
        "search": "Search this site",
        "searching": "Searching…",
        "no_result": "No page has these words.",
        "one_result": "1 page",
        "results": "{count} pages",
        "search_failed": "The search could not be loaded. Type again to retry.",
        "untitled": "Untitled",
        "unpublished": "[not published]",
        "no_pages": "This site has no page for now.",
        "done": "Done",
        "to_do": "To do",
        "back_to_text": "Back to the text",
        "missing": "There is no page at this address",
        "missing_why": "It may have been moved, or may no longer be published.",
        "failed": "This page cannot be shown for now",
        "failed_why": "Try again in a minute.",
    },
    "fr": {
        "skip": "Aller au texte",
        "pages": "Pages",
        "home": "Accueil",
        "on_this_page": "Sur cette page",
        "neighbours": "Pages précédente et suivante",
        "previous": "Précédent",
        "next": "Suivant",
        "search": "Rechercher sur ce site",
        "searching": "Recherche…",
        "no_result": "Aucune page ne contient ces mots.",
        "one_result": "1 page",
        "results": "{count} pages",
        "search_failed": "La recherche n’a pas pu être chargée. Tapez de nouveau pour réessayer.",
        "untitled": "Sans titre",
        "unpublished": "[non publié]",
        "no_pages": "Ce site n’a aucune page pour le moment.",
        "done": "Fait",
        "to_do": "À faire",
        "back_to_text": "Revenir au texte",
        "missing": "Il n’y a pas de page à cette adresse",
        "missing_why": "Elle a peut-être été déplacée, ou n’est plus publiée.",
        "failed": "Cette page ne peut pas être affichée pour le moment",
        "failed_why": "Réessayez dans une minute.",
    },
}
