from coscribe_document.readers import read_file
from tests.exporters.documents import picture
from tests.office_files import converted, docx


def r(words, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{words}</w:t></w:r>"


def p(runs, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs if '<' in runs else r(runs)}</w:p>"


def style(identifier, name, more=""):
    return (
        f'<w:style w:type="paragraph" w:styleId="{identifier}"><w:name w:val="{name}"/>{more}'
        "</w:style>"
    )


def styled(words, name):
    return p(words, f'<w:pStyle w:val="{name}"/>')


def item(words, instance, level=0, more=""):
    return p(
        words, f'{more}<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{instance}"/></w:numPr>'
    )


def field(code, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{each}"/></w:r>' for each in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{result}{end}"


def read(body, **parts):
    return converted("a.docx", docx(body, **parts))


def test_headings_come_from_names_in_any_language_from_outline_levels_and_by_inheritance():
    styles = (
        style("T", "Titre 2")
        + style("Mine", "Mine", '<w:basedOn w:val="T"/>')
        + style("Part", "Part", '<w:pPr><w:outlineLvl w:val="2"/></w:pPr>')
        + style("Loop", "Loop", '<w:basedOn w:val="Loop"/>')
    )
    body = styled("A", "T") + styled(r("B", "<w:b/>"), "Mine") + styled("C", "Part")
    assert read(body + styled("D", "Loop"), styles=styles)[0] == "## A\n\n## B\n\n### C\n\nD\n"


def test_lists_go_on_after_an_interruption_and_start_again_when_told():
    def level(at, format, pattern):
        return (
            f'<w:lvl w:ilvl="{at}"><w:numFmt w:val="{format}"/>'
            f'<w:lvlText w:val="{pattern}"/></w:lvl>'
        )

    numbering = (
        f'<w:abstractNum w:abstractNumId="0">{level(0, "decimal", "%1.")}'
        f"{level(1, 'lowerLetter', '%2)')}</w:abstractNum>"
        f'<w:abstractNum w:abstractNumId="1">{level(0, "upperRoman", "Article %1")}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
        '<w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0">'
        '<w:startOverride w:val="1"/></w:lvlOverride></w:num>'
        '<w:num w:numId="3"><w:abstractNumId w:val="1"/></w:num>'
    )
    body = item("a", 1) + item("b", 1, 1) + p("Pause") + item("c", 1) + item("Scope", 3)
    body += item("d", 2) + item("Term", 3, more='<w:outlineLvl w:val="0"/>')
    assert read(body, numbering=numbering) == (
        "1. a\n   1. b\n\nPause\n\n2. c\n\nArticle I Scope\n\n1. d\n\n# Article II Term\n",
        {"lettered_lists": 1},
    )


def test_tracked_changes_come_in_accepted():
    def row(words, properties=""):
        return f"<w:tr><w:trPr>{properties}</w:trPr><w:tc>{p(words)}</w:tc></w:tr>"

    body = (
        p(f"{r('One ')}<w:moveFrom>{r('moved ')}</w:moveFrom>", "<w:rPr><w:del/></w:rPr>")
        + p(f"<w:ins>{r('new ')}</w:ins><w:del>{r('old')}</w:del><w:moveTo>{r('moved')}</w:moveTo>")
        + f"<w:tbl>{row('a')}{row('b', '<w:del/>')}{row('c')}</w:tbl>"
    )
    assert read(body) == ("One new moved\n\n| a   |\n| --- |\n| c   |\n", {"accepted_changes": 3})


def test_fields_give_links_and_contents_and_one_left_open_hides_nothing():
    body = (
        p(field('TOC \\o "1-3"', f"{r('Aims 1')}</w:p><w:p>{r('More 2')}"))
        + p(f'<w:bookmarkStart w:name="_Ref1"/>{r("Our aims")}', '<w:outlineLvl w:val="0"/>')
        + p(field('HYPERLINK "https://example.org" \\l "a"', r("out")) + r(" "))
        + p(field("REF _Ref1 \\h", r("up")) + field('HYPERLINK "javascript:x"', r(" no")))
        + p('<w:r><w:fldChar w:fldCharType="begin"/></w:r>' + r("Still here"))
    )
    assert read(body) == (
        "[TOC]\n\n# Our aims\n\n[out](https://example.org#a)\n\n[up](#our-aims) no\n\nStill here\n",
        {"left_out_links": 1},
    )


def test_spaces_stay_outside_marks_and_what_is_left_out_is_counted():
    def drawing(inside):
        return f"<w:r><w:drawing>{inside}</w:drawing></w:r>"

    def image(name):
        return drawing(
            '<wp:extent cx="952500"/><wp:docPr descr="A chart"/>'
            f'<a:pic><a:blip r:embed="{name}"/></a:pic>'
        )

    body = p(r("Bold ", "<w:b/>") + r("secret", "<w:vanish/>") + r(" text"))
    body += p(
        image("a.png") + image("b.wmf") + drawing("<a:chart/>") * 2 + "<w:r><w:object/></w:r>"
    )
    files = {"a.png": picture(), "b.wmf": b"\xd7\xcd\xc6\x9a"}
    ((src, data),) = read_file("a.docx", docx(body, files)).images.items()
    assert data == picture()
    assert read(body, files=files, comments="<w:comment/>", header=p("Draft")) == (
        f'**Bold** text\n\n<img src="{src}" alt="A chart" width="100">\n',
        {
            f"left_out_{kind}": 1
            for kind in ("hidden", "metafiles", "objects", "comments", "headers")
        }
        | {"left_out_charts": 2},
    )


def test_what_google_docs_says_of_every_paragraph_is_no_rule_and_no_highlight():
    def bordered(kind):
        return p("<w:r/>", f'<w:pBdr><w:bottom w:sz="0" w:val="{kind}"/></w:pBdr>')

    body = p(r("a ", '<w:highlight w:val="white"/>') + r("b", '<w:highlight w:val="cyan"/>'))
    body += bordered("nil") + bordered("none") + p("c") + bordered("single")
    assert read(body)[0] == f"a <mark>b</mark>\n\nc\n\n{'_' * 70}\n"


def test_what_was_inserted_in_a_formula_is_kept():
    runs = "<m:r><m:t>x</m:t></m:r><m:r><w:ins><w:rPr/><m:t>+1</m:t></w:ins></m:r>"
    assert read(p(f"<m:oMath>{runs}</m:oMath>"))[0] == "$x+1$\n"


def test_a_drop_cap_is_the_first_letter_of_its_paragraph():
    cap = p(r("O", '<w:position w:val="-10"/>'), '<w:framePr w:dropCap="drop" w:lines="3"/>')
    assert read(cap + p("nce upon a time"))[0] == "Once upon a time\n"


def test_a_text_box_beside_the_start_of_the_contents_is_kept():
    box = f"<w:r><w:drawing><w:txbxContent>{p('Boxed')}</w:txbxContent></w:drawing></w:r>"
    body = p(box + field("TOC", f"{r('Aims 1')}</w:p><w:p>{r('More 2')}"))
    assert read(body)[0] == "[TOC]\n\nBoxed\n"


def test_a_table_whose_rows_all_repeat_has_one_header():
    rows = (f"<w:tr><w:trPr><w:tblHeader/></w:trPr><w:tc>{p(each)}</w:tc></w:tr>" for each in "ab")
    assert read(f"<w:tbl>{''.join(rows)}</w:tbl>")[0] == "| a   |\n| --- |\n| b   |\n"
