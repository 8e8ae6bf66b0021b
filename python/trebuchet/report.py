"""The results of the analyses: their figures, tables, text and plots."""

from __future__ import annotations

import contextlib
import ctypes
import functools
import html
import json
import math
import os
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import (
    ColumnInfo,
    ProgressFunction,
    TrebuchetError,
    call_checked,
    iterate_infos,
    library,
    run_interruptibly,
)
from .design import Source, emit_warnings, encode_values, load_computed_design
from .table import Table

# A report that took longer renders its text and plot at once, and not by running again [s].
_MAX_RERUN_TIME = 0.05

_MAX_REPR_LINE_COUNT = 40

_NO_PROGRESS = ProgressFunction(0)  # A null pointer.


@dataclass(frozen=True)
class Request:
    """The arguments of treb_analyse(). The same request always gives the same report."""

    source: Source
    analysis: str
    options: Mapping[str, object]

    @contextlib.contextmanager
    def open_report(self, messages: list[str]) -> Iterator[int]:
        """Yield a treb_report, and append the design's warnings to `messages`."""
        options = json.dumps(self.options).encode()
        arguments = (self.source.make_struct(messages), self.analysis.encode(), options)
        handles: list[int] = []

        def analyse(progress: object) -> None:
            handles.append(call_checked(library.treb_analyse, *arguments, progress, None))

        try:
            if self.analysis == "shoot":  # Shorter than the start of a thread.
                analyse(_NO_PROGRESS)
            else:
                run_interruptibly(analyse)
            yield handles[0]
        finally:
            for handle in handles:
                library.treb_report_free(handle)


def _write_report(handle: int, format_name: str, units: str | None = None) -> str:
    arguments = (handle, format_name.encode(), units and units.encode())
    return str(call_checked(library.treb_report_write, *arguments).decode())


def _copy_column(handle: int, info: ColumnInfo, row_count: int) -> NDArray[Any]:
    numbers = np.empty(row_count)
    pointers = np.empty(row_count, np.uintp)
    arguments = (handle, info.key, numbers.ctypes.data, pointers.ctypes.data)
    call_checked(library.treb_report_copy_column, *arguments)
    if not info.has_text:
        return numbers
    column = numbers.astype(object)
    for pointer in np.unique(pointers[pointers != 0]):
        column[pointers == pointer] = ctypes.string_at(int(pointer)).decode()
    return column


def _copy_table(handle: int) -> Table:
    row_count = library.treb_report_count_rows(handle)
    get_column = functools.partial(library.treb_report_get_column, handle)
    infos = {info.key.decode(): info for info in iterate_infos(get_column, ColumnInfo)}
    return Table(
        {key: _copy_column(handle, info, row_count) for key, info in infos.items()},
        {key: info.unit.decode() for key, info in infos.items()},
    )


def _parse_summary(handle: int) -> dict[str, Any]:
    summary = json.loads(_write_report(handle, "summary"))
    # The JSON has null for a number that did not occur, and for no `hit`.
    return {
        key: math.nan if value is None and key != "hit" else value for key, value in summary.items()
    }


@dataclass(frozen=True)
class Plot:
    """An SVG image, which Jupyter displays."""

    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg

    def save(self, path: str | os.PathLike[str]) -> None:
        Path(path).write_text(self.svg, encoding="utf-8")


class Report(Mapping[str, Any]):
    """What the command prints with --json: its members are both items and attributes."""

    _is_table_lazy = False

    def __init__(self, request: Request) -> None:
        self._request = request
        self._text: str | None = None
        self._svg = ""  # Stays empty if the analysis has no plot.
        messages: list[str] = []
        start_time = time.monotonic()
        with request.open_report(messages) as handle:
            if time.monotonic() - start_time > _MAX_RERUN_TIME:
                self._render_defaults(handle)
            self._summary = _parse_summary(handle)
            self._table = None if self._is_table_lazy else _copy_table(handle)
        if "design" in self._summary:
            self._summary["design"] = load_computed_design(self._summary["design"])
        emit_warnings(messages)

    @property
    def table(self) -> Table:
        """The rows, as the command prints them with --csv."""
        if self._table is None:
            with self._request.open_report([]) as handle:
                self._table = _copy_table(handle)
        return self._table

    def __getitem__(self, key: str) -> Any:
        return self._summary[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._summary)

    def __len__(self) -> int:
        return len(self._summary)

    def __getattr__(self, key: str) -> Any:
        if key.startswith("_"):  # pickle asks for such names before `_summary` exists.
            raise AttributeError(key)
        if key not in self._summary:
            raise AttributeError(
                f"The report has no field {key!r}, but has {', '.join(self)}. "
                "Its rows are in `table`."
            )
        return self._summary[key]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._summary]

    def _render_defaults(self, handle: int) -> None:
        self._text = _write_report(handle, "txt")
        with contextlib.suppress(TrebuchetError):  # plot() raises this again.
            self._svg = _write_report(handle, "svg")

    def _render(self, format_name: str, units: str | None) -> str:
        with self._request.open_report([]) as handle:
            return _write_report(handle, format_name, units)

    def describe(self, units: str | None = None) -> str:
        """Return the command's text, in "metric" or "imperial" `units`."""
        return self._render("txt", units) if units or self._text is None else self._text

    def plot(self, units: str | None = None) -> Plot:
        """Return the plots, or the printable pages of a build sheet or a range card."""
        return Plot(self._render("svg", units) if units or not self._svg else self._svg)

    def __repr__(self) -> str:
        lines = self.describe().splitlines()
        if len(lines) > _MAX_REPR_LINE_COUNT:
            lines[_MAX_REPR_LINE_COUNT // 4:-_MAX_REPR_LINE_COUNT // 4] = ["..."]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        if self._text is None:
            with self._request.open_report([]) as handle:
                self._render_defaults(handle)
        return f"<pre>{html.escape(repr(self))}</pre>{self._svg}"


class Shot(Report):
    """The result of one shot. Its `table` has the state at each tick, 120 times a second."""

    _is_table_lazy = True

    def time_series(self, rate: float = 120, until: float | str | None = None) -> Table:
        """Return the state, with its rates, accelerations and forces, `rate` times a second.

        The last row is at the impact, or at `until`: a time, or "release".
        """
        options = encode_values({"rate": rate, "until": until})
        with replace(self._request, options=options).open_report([]) as handle:
            return _copy_table(handle)
