"""What a fitted method knows: enough to label any row. A saved model holds one as JSON."""

from functools import cached_property
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from commensura.clustering.base.arrays import Flags, Floats, Indices, Labels
from commensura.clustering.base.frozen import Frozen
from commensura.clustering.methods.latent_classes import Classes
from commensura.clustering.methods.likeliest import Likeliest

Vector = tuple[float, ...]
Matrix = tuple[Vector, ...]
Label = Annotated[int, Field(ge=0, le=254)]


class Prototypes(Frozen):
    """A row takes the label of the nearest point. Equal distances go to the first."""

    kind: Literal["nearest"] = "nearest"
    points: Matrix = Field(min_length=1, max_length=255)
    labels: tuple[Label, ...]

    def label(self, coordinates: Floats, weights: Floats) -> Labels:
        from commensura.clustering.methods.kmeans.nearest import assign

        nearest = assign(coordinates, weights, np.array(self.points)).labels
        return np.array(self.labels, np.uint8).take(nearest)

    @property
    def labels_used(self) -> int:
        return max(self.labels) + 1

    def fits(self, dims: int, labels: int) -> bool:
        is_whole = len(self.labels) == len(self.points) and {len(each) for each in self.points} == {
            dims
        }
        return is_whole and self.labels_used <= labels


class Gaussian(Frozen):
    offset: float  # the log of its share, less half the log of its covariance's determinant
    mean: Vector
    whitener: Matrix  # (dims, dims): makes it round, with a standard deviation of 1

    @cached_property
    def arrays(self) -> tuple[Floats, Floats]:
        return np.array(self.mean), np.array(self.whitener)

    @cached_property
    def covariance(self) -> Floats:
        root = np.linalg.inv(self.arrays[1])
        return np.asarray(root @ root.T)

    def on_dims(self, kept: Flags) -> "Gaussian":
        mean, whitener = self.arrays
        # The factor of a QR is the root that a Cholesky would give, with no squaring to overflow.
        root = np.linalg.qr(np.linalg.inv(whitener)[kept].T)[1].T
        narrower = np.linalg.inv(root)
        change = np.log(np.abs(np.diag(narrower))).sum() - np.log(np.diag(whitener)).sum()
        return Gaussian(
            offset=self.offset + change, mean=mean[kept].tolist(), whitener=narrower.tolist()
        )

    def log_density(self, coordinates: Floats) -> Floats:
        mean, whitener = self.arrays
        return np.asarray(
            self.offset - ((whitener @ (coordinates - mean[:, None])) ** 2).sum(0) / 2
        )


class Gaussians(Likeliest):
    kind: Literal["likeliest"] = "likeliest"
    parts: tuple[Gaussian, ...] = Field(min_length=1, max_length=255)

    def scores(self, inputs: Floats) -> Floats:
        return np.array([each.log_density(inputs) for each in self.parts])

    @property
    def constant(self) -> float:
        """The offsets are in the fit's own units, so they give the shares only up to a factor."""
        shares = [each.offset - np.log(np.diag(each.arrays[1])).sum() for each in self.parts]
        dims = len(self.parts[0].mean)
        return float(-np.logaddexp.reduce(shares) - dims * np.log(2 * np.pi) / 2)

    @property
    def parameters(self) -> int:
        dims = len(self.parts[0].mean)
        return len(self.parts) * (1 + dims + dims * (dims + 1) // 2) - 1

    @property
    def labels_used(self) -> int:
        return len(self.parts)

    def fits(self, dims: int, labels: int) -> bool:
        sizes = {
            len(line) for each in self.parts for line in (each.mean, each.whitener, *each.whitener)
        }
        if sizes != {dims} or self.labels_used > labels:
            return False
        # A triangle with a positive diagonal can always be inverted.
        roots = [each.arrays[1] for each in self.parts]
        return all((np.diag(each) > 0).all() and not np.triu(each, 1).any() for each in roots)

    def on_dims(self, kept: Flags) -> "Gaussians":
        """What is left when the other dimensions are not known."""
        return Gaussians(parts=tuple(each.on_dims(kept) for each in self.parts))


class Split(Frozen):
    """A row goes low if its coordinate is at most the threshold. A number is a leaf's label."""

    dim: int = Field(ge=0)
    threshold: float
    low: "Split | Label"
    high: "Split | Label"


class Tree(Frozen):
    kind: Literal["tree"] = "tree"
    root: Split | Label

    def label(self, coordinates: Floats, weights: Floats) -> Labels:
        labels = np.zeros(coordinates.shape[1], np.uint8)

        def descend(node: Split | int, rows: Indices) -> None:
            if isinstance(node, int):
                labels[rows] = node
                return
            is_low = coordinates[node.dim, rows] <= node.threshold
            descend(node.low, rows[is_low])
            descend(node.high, rows[~is_low])

        descend(self.root, np.arange(len(labels)))
        return labels

    def _nodes(self) -> list[Split | int]:
        nodes = [self.root]
        for node in nodes:
            nodes += [] if isinstance(node, int) else [node.low, node.high]
        return nodes

    @property
    def labels_used(self) -> int:
        return 1 + max(node for node in self._nodes() if isinstance(node, int))

    def fits(self, dims: int, labels: int) -> bool:
        splits = [node for node in self._nodes() if isinstance(node, Split)]
        return all(each.dim < dims for each in splits) and self.labels_used <= labels


Rule = Prototypes | Gaussians | Tree | Classes
