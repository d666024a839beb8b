"""The formats that WEKA's own loaders read. They get a checked copy in UTF-8, never the file."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from classeval_weka.data.dataset import Dataset
from classeval_weka.data.readers.c45 import c45_files
from classeval_weka.data.readers.documents import checked_json, plain_xrff
from classeval_weka.data.readers.libsvm import libsvm_lines
from classeval_weka.data.readers.options import ReadOptions
from classeval_weka.data.readers.text import open_as_weka, open_text
from classeval_weka.data.reshape import as_labels
from classeval_weka.errors import DataError
from classeval_weka.support.scratch import scratch_folder
from classeval_weka.support.spelling import check_parameter, spell


@dataclass(frozen=True)
class WekaReader:
    """Reads one file."""

    run_loader: Callable[[str, Path, Sequence[str]], Dataset]
    """Calls the loader of that name on a file, with its options. The bridge provides it."""
    path: Path
    options: ReadOptions
    like: Dataset | None
    notes: list[str]

    def read(self, kind: str) -> Dataset:
        """The data in the file, whose format is `kind`."""
        readers = {
            "c45": self._c45,
            "libsvm": self._libsvm,
            "xrff": self._xrff,
            "json": self._json,
            "csv": self._csv,
        }
        return readers[kind]()

    def _load(
        self, loader: str, files: Mapping[str, Iterable[str]], words: Sequence[str] = ()
    ) -> Dataset:
        with scratch_folder() as folder:
            for suffix, lines in files.items():
                copy = Path(folder, "data" + suffix)
                with copy.open("w", encoding="utf-8", newline="\n") as stream:
                    stream.writelines(lines)
            try:
                return self.run_loader(loader, copy, words)
            except DataError as error:
                message = f"{self.path}: WEKA's {loader} cannot read it: {str(error).rstrip('.')}."
        if loader == "CSVLoader":
            way_out = f" Without {spell('reader', 'weka')}, classeval reads more kinds of table."
            raise DataError(message + way_out, parameter="reader")
        way_out = f" If it is in another format, pass {spell('input_format')}."
        raise DataError(message + way_out, parameter="input_format")

    def _text(self) -> str:
        with open_text(self.path, self.options.encoding, self.notes) as stream:
            return stream.read()

    def _c45(self) -> Dataset:
        """NAME.names with NAME.data."""
        return self._load("C45Loader", c45_files(self.path, self.options.encoding, self.notes))

    def _libsvm(self) -> Dataset:
        """A libsvm file as sparse data with a numeric class.

        The attributes are named for their indices.
        """
        with open_text(self.path, self.options.encoding, self.notes) as stream:
            lines, names = libsvm_lines(stream, str(self.path), self.like)
            data = self._load("LibSVMLoader", {".libsvm": lines})
        features = (replace(a, name=name) for a, name in zip(data.features, names, strict=True))
        return replace(data, attributes=(*features, data.class_attribute), relation=data.name)

    def _xrff(self) -> Dataset:
        """ARFF as XML."""
        data = self._load("XRFFLoader", {".xrff": [plain_xrff(self._text(), str(self.path))]})
        for index, attribute in enumerate(data.attributes):
            # The loader stores a label that it does not know as -1.
            if attribute.type == "nominal" and (unknown := data.column(index) < 0).any():
                raise DataError(
                    f"{self.path}: row {unknown.argmax() + 1} has a value of {attribute.name!r} "
                    "that is not among its declared labels."
                )
        return data

    def _json(self) -> Dataset:
        """ARFF as JSON."""
        return self._load("JSONLoader", {".json": [checked_json(self._text(), str(self.path))]})

    def _csv(self) -> Dataset:
        """A CSV file as the GUI opens it."""
        options, words = self.options, ["-H"] if self.options.header is False else []
        if options.delimiter:
            words += ["-F", options.delimiter]
        if missing := [word for word in options.missing or () if word]:
            complaint = f"takes one word under {spell('reader', 'weka')}, in place of ?."
            check_parameter("missing", len(missing) == 1, complaint)
            words += ["-M", missing[0]]
        with open_as_weka(self.path, options.encoding) as stream:
            data = self._load("CSVLoader", {".csv": stream}, words)
        return data if self.like is None else _with_types_of(data, self.like)


def _with_types_of(data: Dataset, like: Dataset) -> Dataset:
    """The data with the column types of `like`.

    A test file may show too little of a column for the loader to tell its type.
    """
    known = {attribute.name: attribute for attribute in like.attributes}
    for index, own in enumerate(data.attributes):
        wanted = known.get(own.name, own)
        if own.type == "string" and not own.labels:
            data = data.with_column(index, wanted, data.column(index))
        elif wanted.type == "nominal" and own.type != "nominal":
            data = as_labels(data, index)
    return data
