"""A student's report: one HTML file with the questions, the answers, marks made afresh, and figures."""

import base64
import html
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from attractorlab.core.labs.checking import Mark, mark
from attractorlab.core.labs.journal import Attachment, Entry, Sheet
from attractorlab.core.labs.pages import Page, page_of
from attractorlab.core.labs.prose import as_html, formula_svg
from attractorlab.core.labs.report_figures import figures_of
from attractorlab.core.labs.variants import Variant
from attractorlab.core.progress import report
from attractorlab.core.scene.building import build_net
from attractorlab.core.views.solution import Solution, solve
from attractorlab.core.wording import counted, number

if TYPE_CHECKING:
    from jinja2 import Template

_HEADING = re.compile(r"<h1>([^<]*)</h1>\s*<p>Student <strong>([^<]*)</strong>")
"""As the template writes it."""
_HEADING_BYTES = 2**14


@dataclass(frozen=True)
class Section:
    page: Page
    entry: Entry
    mark: Mark | None
    solution: Solution | None
    """The run to draw: of what the student built, or else of the task's scene. None until there is an answer."""

    @property
    def points(self) -> float:
        return self.mark.points(self.page.task) if self.mark else 0.0


def sections_of(variant: Variant, sheet: Sheet) -> list[Section]:
    """Mark each task afresh, and run the scene of each that has an answer."""
    sections = []
    for done, task in enumerate(variant.lab.tasks):
        report("Marking the answers", done / len(variant.lab.tasks))
        page, entry, solution = page_of(variant, task), sheet.entry(task.id), None
        if page.scene and entry.answer.given:
            with suppress(ValueError):  # a construction that is no net has no figure, and its mark says why
                scene = entry.answer.in_scene(page.scene, task)
                solution = solve(scene, build_net(scene))
        sections.append(Section(page, entry, mark(variant, task, entry.answer) if task.marked else None, solution))
    return sections


def _formula_image(latex: str) -> str:
    try:
        picture = base64.b64encode(formula_svg(latex, 16, "black").encode()).decode()
    except ValueError:
        return html.escape(latex)
    return f'<img class="formula" alt="{html.escape(latex)}" src="data:image/svg+xml;base64,{picture}">'


def whole_report(variant: Variant, sheet: Sheet) -> str:
    """Mark the sheet, draw the figures of each answered task's run, and write it all as HTML."""
    sections, figures = sections_of(variant, sheet), {}
    for done, section in enumerate(sections):
        report("Drawing the figures", done / len(sections))
        figures[section.page.task.id] = list(figures_of(section.solution)) if section.solution else []
    return report_html(variant, sections, figures)


@cache
def page_template(name: str, *, rich: bool) -> "Template":
    """One of the product's own, from ``resources/labs``. All that goes into it is escaped.

    ``rich`` says whether the lab's text has emphasis and formulas.
    """
    from jinja2 import Environment, FunctionLoader, StrictUndefined
    from markupsafe import Markup

    loader = FunctionLoader(lambda name: (files("attractorlab.resources") / "labs" / name).read_text("utf-8"))
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"number": number, "counted": counted, "base64": lambda png: base64.b64encode(png).decode()}
    environment.filters["prose"] = (lambda text: Markup(as_html(text, _formula_image))) if rich else str
    return environment.get_template(name)


def report_html(variant: Variant, sections: Sequence[Section], figures: Mapping[str, Sequence[Attachment]]) -> str:
    """``figures`` are by task id."""
    return page_template("report.html", rich=variant.lab.rich).render(
        lab=variant.lab,
        student=variant.student,
        sections=sections,
        figures=figures,
        total=sum(section.points for section in sections),
    )


@dataclass(frozen=True)
class ReportHeading:
    lab_title: str
    student: str


def report_heading(page: bytes) -> ReportHeading | None:
    """Whose report a web page is, and for which lab. None if it is no report."""
    found = _HEADING.search(page[:_HEADING_BYTES].decode(errors="replace"))
    return ReportHeading(*map(html.unescape, found.groups())) if found else None
