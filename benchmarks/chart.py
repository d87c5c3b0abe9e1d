"""The comparison with mem0 as an SVG bar chart."""

from benchmarks.datasets import Json

_COLOURS = {"scrubjay": "#2563a8", "mem0": "#9aa3ad"}
_NAMES = {"scrubjay": "Scrubjay", "mem0": "mem0"}
_PANEL_HEIGHT, _LONGEST_BAR = 84, 400


def chart(peer: Json) -> str:
    panels = {
        "Evidence in the first ten results (more is better)": {side: peer[side]["recall_at_10"] for side in _NAMES},
        "Messages stored a second (more is better)": {side: peer[side]["messages_per_s"] for side in _NAMES},
        "Median search in ms (less is better)": {side: peer[side]["search"]["p50_ms"] for side in _NAMES},
        "Resident memory in MB (less is better)": {side: peer[side]["resident_mb"] for side in _NAMES},
    }
    shapes = ['<rect width="100%" height="100%" fill="#fff"/>']
    for number, (title, values) in enumerate(panels.items()):
        top = 28 + number * _PANEL_HEIGHT
        shapes.append(f'<text x="16" y="{top}" font-weight="600">{title}</text>')
        for y, (side, value) in zip((top + 10, top + 34), values.items(), strict=True):
            width = round(_LONGEST_BAR * value / max(values.values()))
            shapes += [
                f'<text x="16" y="{y + 14}">{_NAMES[side]}</text>',
                f'<rect x="88" y="{y}" width="{width}" height="18" fill="{_COLOURS[side]}"/>',
                f'<text x="{94 + width}" y="{y + 14}">{value:g}</text>',
            ]
    size = f'width="560" height="{len(panels) * _PANEL_HEIGHT + 12}"'
    style = 'font-family="sans-serif" font-size="13" fill="#1c2430"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>', *shapes, "</svg>\n"])
