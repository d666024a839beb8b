package classeval;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import weka.classifiers.functions.MultilayerPerceptron;
import weka.classifiers.functions.neural.NeuralConnection;
import weka.classifiers.functions.neural.NeuralNode;

/**
 * One layer of sigmoid units over flat arrays. Every sum keeps the order in which WEKA's object
 * graph adds its terms, so the results agree to the last bit. Slot 0 of an input is the constant 1
 * that carries the bias.
 */
final class Layer {
  final int units;
  /** The constant 1, then each unit's activation: the next layer's input. */
  final double[] output;
  /** Laid out like the output. */
  final double[] error;

  private final NeuralNode[] nodes;
  private final int[] slots;
  private final double[][] weights;
  private final double[][] changes;
  private final double[] sums;

  /** Takes the weights at the given slots from WEKA's nodes. */
  private Layer(NeuralNode[] nodes, int[] slots) {
    this.nodes = nodes;
    this.slots = slots;
    units = nodes.length;
    weights = new double[units][slots.length];
    changes = new double[units][slots.length];
    sums = new double[units];
    output = new double[units + 1];
    error = new double[units + 1];
    output[0] = 1;
    for (int unit = 0; unit < units; unit++) {
      for (int i = 0; i < slots.length; i++) {
        weights[unit][i] = nodes[unit].getWeights()[slots[i]];
      }
    }
  }

  /** The layers of a network that WEKA set up, first to last. The first reads only inputSlots. */
  static Layer[] of(MultilayerPerceptron network, int[] inputSlots) throws Exception {
    NeuralConnection[] ends = Fields.read(network, "m_outputs", NeuralConnection[].class);
    NeuralNode[] nodes = new NeuralNode[ends.length];
    Arrays.setAll(nodes, i -> (NeuralNode) ends[i].getInputs()[0]);
    List<Layer> layers = new ArrayList<>();
    while (nodes[0].getInputs()[0] instanceof NeuralNode) {
      int inputs = nodes[0].getNumInputs();
      layers.add(0, new Layer(nodes, allSlots(inputs)));
      nodes = Arrays.copyOf(nodes[0].getInputs(), inputs, NeuralNode[].class);
    }
    layers.add(0, new Layer(nodes, inputSlots));
    return layers.toArray(new Layer[0]);
  }

  static int[] allSlots(int inputs) {
    int[] slots = new int[inputs + 1];
    Arrays.setAll(slots, i -> i);
    return slots;
  }

  /** Hands the weights back to WEKA's nodes. False if one of them is not finite. */
  boolean writeBack() {
    boolean finite = true;
    for (int unit = 0; unit < units; unit++) {
      for (int i = 0; i < slots.length; i++) {
        nodes[unit].getWeights()[slots[i]] = weights[unit][i];
        finite &= Double.isFinite(weights[unit][i]);
      }
    }
    return finite;
  }

  double[] forward(double[] input) {
    // A sum is a chain of dependent additions; several chains at once keep the processor busy.
    int unit = 0;
    for (; unit + 4 < units; unit += 7) {
      sumSeven(unit, input);
    }
    if (unit < units) {
      sumFour(unit, input);
    }
    for (int u = 0; u < units; u++) {
      double sum = sums[u];
      output[u + 1] = sum < -45 ? 0 : sum > 45 ? 1 : 1 / (1 + Math.exp(-sum));
    }
    return output;
  }

  private void sumFour(int first, double[] input) {
    int last = units - 1;
    int u1 = Math.min(first + 1, last), u2 = Math.min(first + 2, last);
    int u3 = Math.min(first + 3, last);
    double[] w0 = weights[first], w1 = weights[u1], w2 = weights[u2], w3 = weights[u3];
    double s0 = 0, s1 = 0, s2 = 0, s3 = 0;
    for (int i = 0; i < input.length; i++) {
      double x = input[i];
      s0 += x * w0[i];
      s1 += x * w1[i];
      s2 += x * w2[i];
      s3 += x * w3[i];
    }
    sums[first] = s0;
    sums[u1] = s1;
    sums[u2] = s2;
    sums[u3] = s3;
  }

  private void sumSeven(int first, double[] input) {
    int u5 = Math.min(first + 5, units - 1), u6 = Math.min(first + 6, units - 1);
    double[] w0 = weights[first], w1 = weights[first + 1], w2 = weights[first + 2];
    double[] w3 = weights[first + 3], w4 = weights[first + 4], w5 = weights[u5], w6 = weights[u6];
    double s0 = 0, s1 = 0, s2 = 0, s3 = 0, s4 = 0, s5 = 0, s6 = 0;
    for (int i = 0; i < input.length; i++) {
      double x = input[i];
      s0 += x * w0[i];
      s1 += x * w1[i];
      s2 += x * w2[i];
      s3 += x * w3[i];
      s4 += x * w4[i];
      s5 += x * w5[i];
      s6 += x * w6[i];
    }
    sums[first] = s0;
    sums[first + 1] = s1;
    sums[first + 2] = s2;
    sums[first + 3] = s3;
    sums[first + 4] = s4;
    sums[u5] = s5;
    sums[u6] = s6;
  }

  /**
   * Takes one step against this layer's error. The error of the layer below, if there is one, is
   * gathered in the same pass, from each weight as it was before the step.
   */
  void learn(double[] input, double[] errorBelow, double rate, double momentum) {
    if (errorBelow != null) {
      Arrays.fill(errorBelow, 0);
    }
    for (int unit = 0; unit < units; unit++) {
      double value = output[unit + 1];
      double delta = error[unit + 1] * (value * (1 - value));
      if (errorBelow == null) {
        step(weights[unit], changes[unit], input, rate * delta, momentum);
      } else {
        stepAndPassBack(weights[unit], changes[unit], input, rate * delta, momentum, errorBelow, delta);
      }
    }
  }

  // Both loops use one index for every array and load before they store, so the JIT vectorises them.
  private static void step(double[] w, double[] last, double[] x, double size, double momentum) {
    for (int i = 0; i < w.length; i++) {
      double change = size * x[i] + momentum * last[i];
      double moved = w[i] + change;
      last[i] = change;
      w[i] = moved;
    }
  }

  private static void stepAndPassBack(
      double[] w, double[] last, double[] x, double size, double momentum, double[] below, double delta) {
    for (int i = 0; i < w.length; i++) {
      double before = w[i];
      double change = size * x[i] + momentum * last[i];
      double gathered = below[i] + delta * before;
      last[i] = change;
      w[i] = before + change;
      below[i] = gathered;
    }
  }
}
