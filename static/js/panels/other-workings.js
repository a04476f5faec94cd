// The arithmetic of the gradient and kernel models, as one would write it on paper.
import { added, counted, factor, short, signed, vector, weightedSum } from "../format.js";
import { result, sampleLine, scoreLine } from "./working.js";

/** @typedef {import("./working.js").Working} Working */
/** @typedef {import("./working.js").WorkingLine} WorkingLine */

/** @type {Record<string, WorkingLine[]>} */
const RULES = {
  adaline: [
    ["Score", "w·x + b"],
    ["Error", "y − score"],
    ["Update", "w ← w + η·error·x, right or wrong"],
  ],
  logistic: [
    ["Score", "w·x + b"],
    ["Chance", "p = 1 / (1 + exp(−score))"],
    ["Error", "y − p, with y as 0 or 1"],
    ["Update", "w ← w + η·error·x"],
  ],
  mlp: [
    ["Forward", "each neuron bends a weighted sum of the layer before"],
    ["Error", "y − p at the output, with y as 0 or 1"],
    ["Back", "each neuron gets its share of the error"],
    ["Update", "w ← w + η·error·input, in every neuron"],
  ],
  kernel_perceptron: [
    ["Score", "Σ α·y·(K(row, x) + 1)"],
    ["If right", "nothing changes"],
    ["If wrong", "this row's α grows by η"],
  ],
  svm: [
    ["Score", "Σ α·y·(K(row, x) + 1)"],
    ["Update", "this row's α moves until y·score = 1, but stays between 0 and C"],
  ],
};

/** @param {Run} run @param {DescentStep} last @returns {WorkingLine[]} */
function forwardLines(run, last) {
  const hidden = last.hidden_outputs ?? [];
  const layers = hidden.map(
    (outputs, layer) =>
      /** @type {WorkingLine} */ ([`Layer ${layer + 1}`, `${run.settings.activation} gives ${vector(outputs, 3)}`]),
  );
  const [output, target] =
    last.probability === undefined ? [last.score, last.target] : [last.probability, +(last.target > 0)];
  /** @type {WorkingLine[]} */
  const chance =
    last.probability === undefined
      ? []
      : [["Chance", `1 / (1 + exp(${short(-last.score)})) `, result([output], short(output))]];
  return [
    sampleLine(run, last),
    ...layers,
    scoreLine({ ...last, x: hidden.at(-1) ?? last.x }, false),
    ...chance,
    ["Error", `${short(target)} − ${factor(output)} `, result([output], short(last.error))],
  ];
}

/** @param {Run} run @param {State} state @param {DescentStep} last @returns {Working} */
function descentWorking(run, state, last) {
  const { rows, gradient, learning_rate, weights_before, bias_before, hidden_errors = [] } = last;
  const output = state.layers?.at(-1);
  const [weights, bias] = output ? [output.weights[0], output.biases[0]] : [state.weights ?? [], state.bias];
  const formula = `${rows.length > 1 ? "mean of " : ""}−error·${output ? "input" : "x"}${run.settings.l2 ? " + λw" : ""}`;
  const back = hidden_errors.map(
    (errors, layer) => /** @type {WorkingLine} */ ([`Back ${layer + 1}`, `errors ${vector(errors, 3)}`]),
  );
  const [slope, biasSlope] = [gradient.slice(0, -1), gradient[gradient.length - 1]];
  /** @type {WorkingLine[]} */
  const update = [
    ["Gradient", `${formula} `, result(slope, vector(slope))],
    [
      output ? "Output" : "Weights",
      `${output ? "w" : vector(weights_before)} − ${short(learning_rate)}·gradient `,
      result(weights, vector(weights)),
    ],
    ["Bias", `${short(bias_before)} − ${short(learning_rate)}·${factor(biasSlope)} `, result([bias], short(bias))],
  ];
  const verdict =
    rows.length > 1
      ? `A batch of ${counted(rows.length, "sample")}. The last one:`
      : "Every sample moves the weights a little.";
  if (!last.updated) return { verdict: "This step overflowed.", tone: "wrong", lines: forwardLines(run, last) };
  return { verdict, tone: "", lines: [...forwardLines(run, last), ...back.reverse(), ...update] };
}

/** @param {Run} run @param {State} state @param {DualStep} last @returns {Working} */
function dualWorking(run, state, last) {
  const { terms, term_count, score, target, alpha_before, updated } = last;
  const alpha = state.alphas?.[run.rows.slice(0, last.row).filter((row) => !row.test).length] ?? 0;
  const rest = term_count > terms.length ? ` + ${term_count - terms.length} more` : "";
  const sum = terms.length
    ? `${weightedSum(
        terms.map(([strength]) => strength),
        (k) => factor(terms[k][1]),
      )}${rest} `
    : "no α yet ";
  /** @type {WorkingLine[]} */
  const lines = [
    sampleLine(run, last),
    ["Score", `Σ α·y·(K + 1): ${sum}`, result([...terms.flat(), score], short(score))],
  ];
  if (run.settings.C === undefined) {
    lines.push(["Predict", `ŷ = ${signed(last.prediction)}${score ? "" : ", as the score is exactly 0"}`]);
    lines.push(
      updated
        ? ["α", `${short(alpha_before)}${added(last.learning_rate)} `, result([alpha], short(alpha))]
        : ["α", `stays ${short(alpha)}`],
    );
    return updated
      ? { verdict: "Mistake, so this point pulls harder.", tone: "wrong", lines }
      : { verdict: "Correct, so nothing changes.", tone: "right", lines };
  }
  const shortfall = 1 - target * score;
  lines.push(["Short by", `1 − y·score `, result([score], short(shortfall))]);
  const best = `${short(alpha_before)} + ${factor(shortfall)} / ${short(last.self_similarity)}, kept within 0 and ${short(run.settings.C)} `;
  lines.push(updated ? ["α", best, result([alpha], short(alpha))] : ["α", `stays ${short(alpha)}`]);
  return {
    verdict: updated ? "This point's α moves to its best value." : "This point's α is already at its best.",
    tone: "",
    lines,
  };
}

/** @param {Run} run @param {State} state @returns {Working} */
export function workingOf(run, state) {
  if (!state.last) return { verdict: "The rule for each step:", tone: "", lines: RULES[run.settings.model] };
  if (state.alphas) return dualWorking(run, state, /** @type {DualStep} */ (state.last));
  return descentWorking(run, state, /** @type {DescentStep} */ (state.last));
}
