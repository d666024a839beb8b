package classeval;

import weka.classifiers.Classifier;
import weka.classifiers.functions.MultilayerPerceptron;
import weka.classifiers.functions.neural.NeuralConnection;
import weka.core.Attribute;
import weka.core.Instances;

/** The forward pass of a trained MultilayerPerceptron, over flat arrays. */
public final class NetworkPredictor extends Predictor {
  private final MultilayerPerceptron network;
  private final Instances header;
  private final Layer[] layers;
  /** How many inputs each column feeds: one for each label, where WEKA binarises it. */
  private final int[] spans;
  private final double[] centres;
  private final double[] halfRanges;
  private final double[] input;
  private final double[] distribution;
  private final double[] classShares;

  public NetworkPredictor(MultilayerPerceptron network, Instances header) throws Exception {
    super(header);
    this.network = network;
    this.header = header;
    Instances prepared = Fields.read(network, "m_instances", Instances.class);
    int inputs = prepared.numAttributes() - 1;
    layers = Layer.of(network, Layer.allSlots(inputs));
    spans = new int[width];
    for (int column = 0; column < width; column++) {
      Attribute attribute = header.attribute(attributeIndex(column));
      boolean binarised = network.getNominalToBinaryFilter() && attribute.numValues() > 2;
      spans[column] = binarised ? attribute.numValues() : 1;
    }
    centres = new double[inputs + 1];
    halfRanges = new double[inputs + 1];
    double[] bases = Fields.read(network, "m_attributeBases", double[].class);
    double[] ranges = Fields.read(network, "m_attributeRanges", double[].class);
    for (int slot = 1; slot <= inputs; slot++) {
      int index = slot <= prepared.classIndex() ? slot - 1 : slot;
      centres[slot] = network.getNormalizeAttributes() ? bases[index] : 0;
      halfRanges[slot] = network.getNormalizeAttributes() && ranges[index] != 0 ? ranges[index] : 1;
    }
    input = new double[inputs + 1];
    input[0] = 1;
    distribution = new double[classes];
    classShares = Fields.read(network, "m_ZeroR", Classifier.class).distributionForInstance(null);
  }

  @Override
  double[] distribution(double[] points, int offset) {
    for (int column = 0, slot = 1; column < width; column++) {
      double value = points[offset + column];
      for (int label = 0; label < spans[column]; label++, slot++) {
        double raw = spans[column] == 1 || Double.isNaN(value) ? value : label == (int) value ? 1 : 0;
        double scaled = (raw - centres[slot]) / halfRanges[slot];
        input[slot] = Double.isNaN(scaled) ? 0 : scaled;
      }
    }
    double[] signal = input;
    for (Layer layer : layers) {
      signal = layer.forward(signal);
    }
    double total = 0;
    for (int c = 0; c < classes; c++) {
      total += signal[c + 1];
    }
    if (total <= 0) {
      return classShares;
    }
    for (int c = 0; c < classes; c++) {
      distribution[c] = signal[c + 1] / total;
    }
    return distribution;
  }

  @Override
  public NetworkPredictor copy() throws Exception {
    return new NetworkPredictor(network, header);
  }

  /** The number of weights, biases included. */
  public static int countWeights(MultilayerPerceptron network) throws Exception {
    int count = 0;
    for (Object node : Fields.read(network, "m_neuralNodes", Object[].class)) {
      count += ((NeuralConnection) node).getNumInputs() + 1;
    }
    return count;
  }
}
