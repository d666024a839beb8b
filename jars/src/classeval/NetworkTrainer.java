package classeval;

import java.util.stream.IntStream;
import weka.classifiers.functions.MultilayerPerceptron;
import weka.core.Instance;
import weka.core.Instances;

/**
 * Runs the epochs of a MultilayerPerceptron with a nominal class and no validation set. WEKA
 * prepares the rows and draws the first weights, and gets the trained weights back.
 */
public final class NetworkTrainer {
  private final MultilayerPerceptron network;
  private final Layer[] layers;
  private final double[][] inputs;
  private final int[] classes;
  private final double[] rates;
  private final double totalWeight;
  private int epoch;

  public NetworkTrainer(MultilayerPerceptron network, Instances training) throws Exception {
    this.network = network;
    network.initializeClassifier(training);
    Instances rows = Fields.read(network, "m_instances", Instances.class);
    // An input that is 0 in every row adds nothing to a sum, and its weights never move.
    int[] live =
        IntStream.range(0, rows.numAttributes())
            .filter(slot -> rows.stream().anyMatch(row -> input(row, slot) != 0))
            .toArray();
    layers = Layer.of(network, live);
    inputs = new double[rows.size()][live.length];
    classes = new int[rows.size()];
    rates = new double[rows.size()];
    totalWeight = rows.sumOfWeights();
    for (int r = 0; r < rows.size(); r++) {
      for (int i = 0; i < live.length; i++) {
        inputs[r][i] = input(rows.get(r), live[i]);
      }
      classes[r] = (int) rows.get(r).classValue();
      rates[r] = network.getLearningRate() * rows.get(r).weight();
    }
  }

  private static double input(Instance row, int slot) {
    if (slot == 0) {
      return 1;
    }
    double value = row.value(slot <= row.classIndex() ? slot - 1 : slot);
    return Double.isNaN(value) ? 0 : value;
  }

  /**
   * Trains on up to the given epoch; the network then predicts as if built with that many. False
   * if training diverged, where WEKA would start again at half the learning rate.
   */
  public boolean trainUntil(int epochs) {
    boolean sound = totalWeight > 0 && Double.isFinite(totalWeight);
    while (sound && epoch < epochs) {
      epoch++;
      sound = !Double.isNaN(runEpoch(network.getDecay() ? epoch : 1, network.getMomentum()));
    }
    for (Layer layer : layers) {
      sound &= layer.writeBack();
    }
    return sound;
  }

  private double runEpoch(int decay, double momentum) {
    double errorSum = 0;
    for (int row = 0; row < inputs.length; row++) {
      errorSum += learn(inputs[row], classes[row], rates[row] / decay, momentum);
    }
    return errorSum;
  }

  private double learn(double[] input, int label, double rate, double momentum) {
    double[] signal = input;
    for (Layer layer : layers) {
      signal = layer.forward(signal);
    }
    Layer last = layers[layers.length - 1];
    double errorSum = 0;
    for (int unit = 0; unit < last.units; unit++) {
      last.error[unit + 1] = (unit == label ? 1 : 0) - signal[unit + 1];
      errorSum += last.error[unit + 1];
    }
    for (int l = layers.length - 1; l > 0; l--) {
      layers[l].learn(layers[l - 1].output, layers[l - 1].error, rate, momentum);
    }
    layers[0].learn(input, null, rate, momentum);
    return errorSum;
  }
}
