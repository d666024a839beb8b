package classeval;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.functions.SMO;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/** The machines that tell two classes apart, for any kernel and any C. */
final class ClassPair {
  /** The weight of the pair's training rows. */
  final double weight;

  private final SMO options;
  private final Vectors vectors;
  private final double[][] test;
  private final double[] signs;
  private final double[] weights;

  /** The members are the numbers of the pair's training rows, in the order of training. */
  ClassPair(SMO options, MachineRows rows, List<Integer> members, int secondClass) {
    this.options = options;
    vectors = new Vectors(members.stream().map(row -> rows.training[row]).toArray(double[][]::new), rows.width);
    test = rows.test;
    signs = members.stream().mapToDouble(row -> rows.labels[row] == secondClass ? 1 : -1).toArray();
    weights = members.stream().mapToDouble(row -> rows.weights[row]).toArray();
    weight = Utils.sum(weights);
  }

  /** One machine for each cost. */
  Machine[] train(KernelFormula formula, double[] costs) throws Exception {
    KernelValues kernel = new KernelValues(formula, vectors);
    Machine[] machines = new Machine[costs.length];
    for (int m = 0; m < costs.length; m++) {
      double[] bounds = new double[weights.length];
      for (int row = 0; row < bounds.length; row++) {
        bounds[row] = costs[m] * weights[row];
        if (!(bounds[row] > 0 && Double.isFinite(bounds[row]))) {
          throw new ArithmeticException("A multiplier has no room.");
        }
      }
      machines[m] = new Machine(vectors, signs, bounds, kernel, options.getToleranceParameter(), options.getEpsilon());
      machines[m].train();
    }
    return machines;
  }

  /** By machine, then test row. */
  double[][] testOutputs(KernelFormula formula, Machine[] machines) {
    return outputs(formula, machines, test);
  }

  /** By machine, then test row: the calibrator's probabilities of the two classes. */
  double[][][] testProbabilities(KernelFormula formula, Machine[] machines) throws Exception {
    double[][] seen = outputs(formula, machines, vectors.rows);
    double[][] unseen = outputs(formula, machines, test);
    double[][][] probabilities = new double[machines.length][test.length][];
    for (int m = 0; m < machines.length; m++) {
      Instances table = calibrationRows(seen[m]);
      Classifier calibrator = AbstractClassifier.makeCopy(options.getCalibrator());
      calibrator.buildClassifier(table);
      for (int point = 0; point < test.length; point++) {
        Instance row = new DenseInstance(1, new double[] {unseen[m][point], Double.NaN});
        row.setDataset(table);
        probabilities[m][point] = calibrator.distributionForInstance(row);
      }
    }
    return probabilities;
  }

  private Instances calibrationRows(double[] outputs) {
    List<Attribute> columns = List.of(new Attribute("output"), new Attribute("class", List.of("first", "second")));
    Instances table = new Instances("outputs", new ArrayList<>(columns), outputs.length);
    table.setClassIndex(1);
    for (int row = 0; row < outputs.length; row++) {
      table.add(new DenseInstance(weights[row], new double[] {outputs[row], signs[row] > 0 ? 1 : 0}));
    }
    return table;
  }

  private double[][] outputs(KernelFormula formula, Machine[] machines, double[][] points) {
    double[][] outputs = new double[machines.length][points.length];
    if (formula.isLinear()) {
      for (int m = 0; m < machines.length; m++) {
        Machine machine = machines[m];
        Arrays.setAll(outputs[m], point -> machine.linearOutput(points[point]));
      }
      return outputs;
    }
    int[] needed = IntStream.range(0, vectors.size).filter(row -> supportsAny(machines, row)).toArray();
    double[] values = new double[vectors.size];
    for (int point = 0; point < points.length; point++) {
      double square = Vectors.dot(points[point], points[point]);
      vectors.dotsWith(points[point], values);
      for (int row : needed) {
        values[row] = formula.of(values[row], square, vectors.squares[row]);
      }
      for (int m = 0; m < machines.length; m++) {
        outputs[m][point] = machines[m].output(values);
      }
    }
    return outputs;
  }

  private static boolean supportsAny(Machine[] machines, int row) {
    for (Machine machine : machines) {
      if (machine.restsOn(row)) {
        return true;
      }
    }
    return false;
  }
}
