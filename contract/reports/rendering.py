"""Put a scan's result in the form that was asked for. Each form's code is loaded only then."""

from contract.console import to_json
from contract.reports.formats import Format
from contract.reports.page import Page
from contract.reports.terminal import write_report
from contract.scan.run import ScanResult


def render(result: ScanResult, form: Format, page: Page, *, everything: bool = False) -> str:
    match form:
        case Format.TERMINAL:
            return str(write_report(page, result, everything=everything))
        case Format.JSON:
            return to_json(result.report.model_dump(mode="json"))
        case Format.SARIF:
            from contract.reports.sarif import to_sarif

            return to_json(to_sarif(result))
        case Format.MARKDOWN:
            from contract.reports.markdown import to_markdown

            return to_markdown(result, everything=everything)
        case Format.GITHUB:
            from contract.reports.github import to_annotations

            # GitHub shows only the first annotations, so the log must hold the whole report.
            return to_annotations(result) + render(result, Format.TERMINAL, page, everything=everything)
        case Format.GITLAB:
            from contract.reports.gitlab import to_gitlab

            return to_json(to_gitlab(result))
        case Format.HTML:
            from contract.reports.html.document import to_html

            return to_html(result, everything=everything)
