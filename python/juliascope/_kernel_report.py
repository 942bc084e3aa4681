"""Words the JSON of `juliascope lab check` for a notebook, as HTML and as plain text."""

from __future__ import annotations

import base64
from collections.abc import Iterator
from html import escape
from typing import Any

Fields = dict[str, Any]

# Each can be read on a light page and on a dark one.
_GREEN, _AMBER, _RED = "#2e9e53", "#c98500", "#e0484d"
# Styles are written on each element, since a notebook that is not trusted loses its <style> tags.
_CODE_STYLE = "margin:2px 0 0;padding:3px 8px;white-space:pre-wrap;background:rgba(128,128,128,.13)"
_CELL_STYLE = "padding:2px 16px 2px 0;text-align:left;vertical-align:top;min-width:15em"


def as_text(report: Fields) -> str:
    lines = [f"{report['grade'].capitalize()}. {_origin(report)}".strip(), *_advice(report)]
    lines += [heading for heading, _ in _messages(report)]
    lines += [f"  {title}: {'; '.join(facts)}" for title, facts in _rows(report)]
    if report["printed"]:
        lines += ["The kernel printed:", report["printed"].rstrip("\n")]
    return "\n".join(lines)


def as_html(report: Fields, picture: bytes | None) -> str:
    colour = {"right": _GREEN, "not run": _AMBER}.get(report["grade"], _RED)
    grade = _tag("b", report["grade"].capitalize(), f"color:{colour};font-size:1.2em")
    parts = [f"<div>{grade} {_tag('span', _origin(report), 'margin-left:8px;opacity:.75')}</div>"]
    parts += [_paragraph(text) for text in _advice(report)]
    for heading, code in _messages(report):
        parts += [_paragraph(heading), _tag("pre", code, _CODE_STYLE) if code else ""]
    parts.append(
        '<div style="display:flex;flex-wrap:wrap;align-items:flex-start;column-gap:20px">'
        f"{_figure(report, picture)}{_table(report)}</div>"
    )
    if report["printed"]:
        parts += [_paragraph("The kernel printed:"), _tag("pre", report["printed"], _CODE_STYLE)]
    # These classes keep MathJax 2 and 3 from reading a student's $ signs as mathematics.
    return (
        '<div class="juliascope-report tex2jax_ignore mathjax_ignore" '
        f'style="border-left:4px solid {colour};padding:4px 12px">{"".join(parts)}</div>'
    )


def _origin(report: Fields) -> str:
    """Names the exercise, and says where the kernel ran."""
    if not report["exercise"]:
        return ""
    exercise = f"Exercise {report['exercise']}"
    if report.get("simulated") and report["grade"] not in ("does not compile", "not run"):
        return f"{exercise}, simulated on the CPU, so there is no GPU time."
    return f"{exercise}, on {report['gpu']}." if report["gpu"] else f"{exercise}."


def _advice(report: Fields) -> Iterator[str]:
    if problem := report["problem"]:
        yield problem[0].upper() + problem[1:]
    if report["hint"]:
        yield f"Hint: {report['hint']}"


def _messages(report: Fields) -> Iterator[tuple[str, str]]:
    """Each message of the compiler or the simulator, with the line of source that it is about."""
    source = report["source"].split("\n")
    for one in [*report["diagnostics"], *report.get("findings", [])]:
        text = f"{one.get('kind', 'simulator')}: {one['message']}"
        if 1 <= one["line"] <= len(source):
            yield f"Line {one['line']}, {text}", source[one["line"] - 1].strip()
        else:
            yield text[0].upper() + text[1:], ""


def _rows(report: Fields) -> Iterator[tuple[str, list[str]]]:
    """Each case's title, and then its outcome and its figures."""
    for case in report["cases"]:
        size = f"{case['width']}×{case['height']}" if case["height"] > 1 else f"{case['width']:,}"
        title = ", ".join(filter(None, [case["name"], size, case.get("precision")]))
        yield title, [_mistakes(case) or "right", *_figures(case)]


def _mistakes(case: Fields) -> str:
    kinds = ("wrong", "never_written", "written_outside")
    return ", ".join(f"{case[kind]:,} {kind.replace('_', ' ')}" for kind in kinds if case[kind])


def _figures(case: Fields) -> Iterator[str]:
    if "median_ms" in case:
        rivals = [f"{k} {_ms(case[k + '_ms'])}" for k in ("naive", "tuned") if k + "_ms" in case]
        yield _ms(case["median_ms"]) + (f" (built in: {', '.join(rivals)})" if rivals else "")
    if "occupancy" in case:
        yield f"{case['registers']} registers a thread, occupancy {case['occupancy']:.0%}"
    if "lane_use" in case:
        yield f"{case['lane_use']:.1%} of lanes at work"
    if "differs_from_double" in case:
        yield f"{case['differs_from_double']:.2%} of counts differ from double's"
    if "coalescing" in case:
        yield f"coalescing {case['coalescing']:.1%}"
    if "bank_ways" in case:
        ways = case["bank_ways"]
        yield f"{ways:.3g}-way bank conflicts" if ways > 1 else "no bank conflicts"


def _ms(time_ms: float) -> str:
    return f"{time_ms:.3g} ms" if time_ms < 100 else f"{time_ms:,.0f} ms"


def _figure(report: Fields, picture: bytes | None) -> str:
    if picture is None:
        return ""
    caption = "Your kernel's output."
    if any(case["wrong"] or case["never_written"] for case in report["cases"]):
        caption += " Wrong pixels are pink, and unwritten ones grey."
    return (
        '<div style="width:340px;max-width:100%;margin-top:8px">'
        f'<img alt="The picture that the kernel drew" style="max-width:100%" '
        f'src="data:image/png;base64,{base64.b64encode(picture).decode()}">'
        f"{_tag('div', caption, 'font-size:.85em;opacity:.75')}</div>"
    )


def _table(report: Fields) -> str:
    rows = []
    for title, (outcome, *figures) in _rows(report):
        facts = _tag("div", outcome, f"color:{_GREEN if outcome == 'right' else _RED}")
        facts += "".join(_tag("div", figure, "") for figure in figures)
        rows.append(
            f'<tr style="background:none">{_tag("td", title, _CELL_STYLE)}'
            f'<td style="{_CELL_STYLE}">{facts}</td></tr>'
        )
    table = f'<table style="margin:8px 0 0">{"".join(rows)}</table>'
    return f'<div style="flex:1 1 380px">{table}</div>' if rows else ""


def _paragraph(text: str) -> str:
    return _tag("div", text, "margin-top:6px;white-space:pre-wrap")


def _tag(name: str, text: str, style: str) -> str:
    """All of a report's text goes through here, so that none of it is read as HTML."""
    return f'<{name} style="{style}">{escape(text)}</{name}>'
