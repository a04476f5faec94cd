"""Backpropagation, one sample at a time.

A network is one flat array. Each neuron in turn has a weight for each input, then its bias. `sizes` lists the
widths of the input, the hidden layers and the output. Row k of `outputs` is what layer k gives; row k of
`errors` is the downhill slope of the loss at its neurons' scores.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.learn.arithmetic import dot
from app.learn.compiled import compiled, inlined
from app.learn.descent import descend, error_of, sigmoid
from app.learn.learner import Epochs
from app.shapes import Floats, Signs

SIGMOID, TANH, RELU = range(3)


class Network(NamedTuple):
    """A network's shape, and room for one sample's way through it."""

    sizes: NDArray[np.int64]
    activation: int
    outputs: Floats
    errors: Floats


@inlined
def activate(score: float, activation: int) -> float:
    if activation == RELU:
        return max(score, 0.0)
    if activation == TANH:
        return 1 - 2 / (math.exp(2 * score) + 1)  # faster than math.tanh
    return sigmoid(score)


@inlined
def slope(output: float, activation: int) -> float:
    """The derivative of the activation, told from its output."""
    if activation == RELU:
        return output > 0
    return 1 - output * output if activation == TANH else output * (1 - output)


@inlined
def forward(weights: Floats, x: Floats, network: Network) -> float:
    """Fills in each layer's outputs, and returns the last neuron's score."""
    sizes, outputs = network.sizes, network.outputs
    for j in range(len(x)):
        outputs[0, j] = x[j]
    start, last = 0, len(sizes) - 1
    for layer in range(1, last + 1):
        inputs = outputs[layer - 1, : sizes[layer - 1]]
        for unit in range(sizes[layer]):
            neuron = weights[start : start + len(inputs) + 1]
            outputs[layer, unit] = dot(neuron, inputs, neuron[len(inputs)])
            start += len(neuron)
        if layer < last:
            for unit in range(sizes[layer]):
                outputs[layer, unit] = activate(outputs[layer, unit], network.activation)
    return outputs[last, 0]  # type: ignore[no-any-return]


@inlined
def backward(weights: Floats, downhill: Floats, error: float, network: Network) -> None:
    """Hands the output's error back through the layers, adding each weight's share to `downhill`."""
    sizes, outputs, errors = network.sizes, network.outputs, network.errors
    errors[len(sizes) - 1, 0] = error
    stop = len(weights)
    for layer in range(len(sizes) - 1, 0, -1):
        inputs, handed_back = outputs[layer - 1, : sizes[layer - 1]], errors[layer - 1]
        for j in range(len(inputs)):
            handed_back[j] = 0
        for unit in range(sizes[layer] - 1, -1, -1):
            start, error = stop - len(inputs) - 1, errors[layer, unit]
            neuron, share = weights[start:stop], downhill[start:stop]
            for j in range(len(inputs)):
                share[j] += error * inputs[j]
                handed_back[j] += error * neuron[j]
            share[len(inputs)] += error
            stop = start
        for j in range(len(inputs)):
            handed_back[j] *= slope(inputs[j], network.activation)


@compiled
def train(
    weights: Floats,
    downhill: Floats,
    x: Floats,
    y: Signs,
    network: Network,
    batch_size: int,
    l2: float,
    epochs: Epochs,
) -> None:
    for epoch, rate in enumerate(epochs.rates):
        in_batch = 0
        for visit, row in enumerate(epochs.orders[epoch]):
            error = error_of(forward(weights, x[row], network), y[row], True)
            backward(weights, downhill, error, network)
            epochs.costs[epoch] += error * error
            in_batch += 1
            if in_batch == batch_size or visit == epochs.orders.shape[1] - 1:
                start = 0
                for layer in range(1, len(network.sizes)):
                    for _ in range(network.sizes[layer]):
                        stop = start + network.sizes[layer - 1] + 1
                        descend(weights[start:stop], downhill[start:stop], rate / in_batch, 1 - rate * l2)
                        start = stop
                epochs.updated[epoch, visit], in_batch = True, 0


@compiled
def evaluate(weights: Floats, x: Floats, network: Network, first_layer: int, results: Floats) -> None:
    """For each row, fills in the outputs of all neurons from `first_layer` on. The last is the score."""
    for row in range(len(x)):
        forward(weights, x[row], network)
        column = 0
        for layer in range(first_layer, len(network.sizes)):
            for unit in range(network.sizes[layer]):
                results[row, column] = network.outputs[layer, unit]
                column += 1
