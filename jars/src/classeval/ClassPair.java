package classeval;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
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
  /** The numbers of the pair's rows, rising. */
  private final int[] all;

  /** The members are the numbers of the pair's training rows, in the order of training. */
  ClassPair(SMO options, MachineRows rows, List<Integer> members, int secondClass) {
    this.options = options;
    double[][] training = new double[members.size()][];
    signs = new double[training.length];
    weights = new double[training.length];
    all = new int[training.length];
    for (int row = 0; row < training.length; row++) {
      int member = members.get(row);
      training[row] = rows.training[member];
      signs[row] = rows.labels[member] == secondClass ? 1 : -1;
      weights[row] = rows.weights[member];
      all[row] = row;
    }
    vectors = new Vectors(training, rows.width);
    test = rows.test;
    weight = Utils.sum(weights);
  }

  /** By cost, then test row: the machine's output. */
  double[][] testOutputs(KernelFormula formula, double[] costs) throws Exception {
    KernelValues kernel = new KernelValues(formula, vectors);
    return outputs(kernel, train(kernel, costs, all), null);
  }

  /** By cost, then test row: the calibrator's probabilities of the two classes. */
  double[][][] testProbabilities(KernelFormula formula, double[] costs) throws Exception {
    KernelValues kernel = new KernelValues(formula, vectors);
    Machine[] machines = train(kernel, costs, all);
    Instances[] tables = new Instances[costs.length];
    for (int m = 0; m < costs.length; m++) {
      tables[m] = emptyTable();
    }
    if (options.getNumFolds() > 0) {
      addHeldOutOutputs(tables, kernel, costs);
    } else {
      addOutputs(tables, kernel, machines, all);
    }
    double[][] unseen = outputs(kernel, machines, null);
    double[][][] probabilities = new double[costs.length][test.length][];
    for (int m = 0; m < costs.length; m++) {
      Classifier calibrator = AbstractClassifier.makeCopy(options.getCalibrator());
      calibrator.buildClassifier(tables[m]);
      for (int point = 0; point < test.length; point++) {
        Instance row = new DenseInstance(1, new double[] {unseen[m][point], Double.NaN});
        row.setDataset(tables[m]);
        probabilities[m][point] = calibrator.distributionForInstance(row);
      }
    }
    return probabilities;
  }

  /** One machine for each cost. */
  private Machine[] train(KernelValues kernel, double[] costs, int[] members) throws Exception {
    Machine[] machines = new Machine[costs.length];
    for (int m = 0; m < costs.length; m++) {
      double[] bounds = new double[weights.length];
      for (int row = 0; row < bounds.length; row++) {
        bounds[row] = costs[m] * weights[row];
        if (!(bounds[row] > 0 && Double.isFinite(bounds[row]))) {
          throw new ArithmeticException("A multiplier has no room.");
        }
      }
      machines[m] =
          new Machine(vectors, members, signs, bounds, kernel, options.getToleranceParameter(), options.getEpsilon());
      machines[m].train();
    }
    return machines;
  }

  /** Each row's output from a machine that has not seen it. WEKA draws the folds, of row numbers. */
  private void addHeldOutOutputs(Instances[] tables, KernelValues kernel, double[] costs) throws Exception {
    Instances numbers = emptyTable();
    for (int row : all) {
      numbers.add(labelled(row, row));
    }
    int folds = Math.min(options.getNumFolds(), all.length);
    Random random = new Random(options.getRandomSeed());
    numbers.randomize(random);
    numbers.stratify(folds);
    for (int fold = 0; fold < folds; fold++) {
      Machine[] machines = train(kernel, costs, rowsOf(numbers.trainCV(folds, fold, random)));
      addOutputs(tables, kernel, machines, rowsOf(numbers.testCV(folds, fold)));
    }
  }

  private static int[] rowsOf(Instances numbers) {
    int[] rows = new int[numbers.size()];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = (int) numbers.get(i).value(0);
    }
    return rows;
  }

  private void addOutputs(Instances[] tables, KernelValues kernel, Machine[] machines, int[] rows) {
    double[][] outputs = outputs(kernel, machines, rows);
    for (int m = 0; m < machines.length; m++) {
      for (int i = 0; i < rows.length; i++) {
        tables[m].add(labelled(outputs[m][i], rows[i]));
      }
    }
  }

  /** For one number of each row, and its class. */
  private Instances emptyTable() {
    List<Attribute> columns = List.of(new Attribute("number"), new Attribute("class", List.of("first", "second")));
    Instances table = new Instances("numbers", new ArrayList<>(columns), all.length);
    table.setClassIndex(1);
    return table;
  }

  private Instance labelled(double number, int row) {
    return new DenseInstance(weights[row], new double[] {number, signs[row] > 0 ? 1 : 0});
  }

  /** By machine: its output for each of some training rows or, given null, for each test row. */
  private double[][] outputs(KernelValues kernel, Machine[] machines, int[] rows) {
    double[][] outputs = new double[machines.length][rows == null ? test.length : rows.length];
    boolean isLinear = kernel.formula.isLinear();
    int[] needed = supportOf(machines);
    double[] values = new double[vectors.size];
    for (int i = 0; i < outputs[0].length; i++) {
      double[] point = rows == null ? test[i] : vectors.rows[rows[i]];
      if (!isLinear) {
        kernel.ofPoint(point, rows == null ? -1 : rows[i], needed, values);
      }
      for (int m = 0; m < machines.length; m++) {
        outputs[m][i] = isLinear ? machines[m].linearOutput(point) : machines[m].output(values);
      }
    }
    return outputs;
  }

  /** The rows that any of the machines rests on. */
  private int[] supportOf(Machine[] machines) {
    int[] rows = new int[all.length];
    int count = 0;
    for (int row : all) {
      for (Machine machine : machines) {
        if (machine.restsOn(row)) {
          rows[count++] = row;
          break;
        }
      }
    }
    return Arrays.copyOf(rows, count);
  }
}
