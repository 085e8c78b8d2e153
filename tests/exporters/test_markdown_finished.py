from coscribe_document.markdown import read_markdown
from coscribe_exporters.export import export
from coscribe_exporters.template import load_template


def finished(markdown, template, **fields):
    overrides = {"markdown.style": "finished"} | {f"fields.{k}": v for k, v in fields.items()}
    tree = read_markdown(markdown).tree
    return export(tree, "md", template=load_template(template), overrides=overrides).data.decode()


def test_a_finished_letter_has_its_addresses_subject_and_signature():
    fields = {"recipient": "La mairie\n69001 Lyon", "place": "Lyon", "date": "2026-03-12"}
    assert finished(
        "Merci pour la salle.", "letter", subject="Salle", signature="Le bureau", **fields
    ) == (
        "La mairie\\\n69001 Lyon\n\nLyon, le 12 mars 2026\n\n**Objet\u00a0: Salle**\n\n"
        "Merci pour la salle.\n\nLe bureau\n"
    )


def test_a_finished_protocol_has_one_title_its_sheet_and_links_that_follow_the_numbers():
    markdown = "---\ntitle: Rules\n---\n\n# Rules\n\nSee [it](#scope).\n\n[TOC]\n\n## Scope\n"
    assert finished(markdown, "protocol", version="2") == (
        "# Rules\n\n- **Version** 2\n\nSee [it](#1-scope).\n\n"
        "**Contents**\\\n[1 Scope](#1-scope)\n\n## 1 Scope\n"
    )
