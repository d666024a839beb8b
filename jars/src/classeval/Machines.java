package classeval;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import weka.classifiers.functions.SMO;
import weka.classifiers.functions.supportVector.CachedKernel;
import weka.classifiers.meta.MultiClassClassifier;
import weka.core.Instances;
import weka.core.Utils;

/**
 * Trains and tests SMO schemes that differ only in their kernel and in C. As in SMO, each pair of
 * classes has a machine, which votes or, with a calibrator, gives probabilities to be coupled.
 */
public final class Machines {
  private final SMO options;
  private final MachineRows rows;
  private final int classes;
  /** By scheme: the distribution of each test row, end to end. */
  private final double[][] distributions;
  /** For coupling. By scheme and both classes: each test row's probability of the first. */
  private final double[][][][] chances;
  private final double[][] pairWeights;

  /** The options give everything but the kernel and C. */
  private Machines(SMO options, Instances training, Instances test, int schemes) throws Exception {
    this.options = options;
    rows = new MachineRows(options, training, test);
    classes = training.numClasses();
    distributions = new double[schemes][test.size() * classes];
    chances = options.getBuildCalibrationModels() ? new double[schemes][classes][classes][] : null;
    pairWeights = new double[classes][classes];
  }

  /**
   * The test distributions of each kernel in turn with each of its costs. Null if a number in
   * training is not finite, since only WEKA can say what WEKA makes of that.
   */
  public static double[][] test(SMO options, CachedKernel[] kernels, double[][] costs, Instances training, Instances test)
      throws Exception {
    int schemes = Arrays.stream(costs).mapToInt(each -> each.length).sum();
    try {
      Machines machines = new Machines(options, training, test, schemes);
      machines.askEveryPair(kernels, costs);
      for (int scheme = 0; scheme < schemes; scheme++) {
        machines.conclude(scheme);
      }
      return machines.distributions;
    } catch (ArithmeticException notFinite) {
      return null;
    }
  }

  private void askEveryPair(CachedKernel[] kernels, double[][] costs) throws Exception {
    List<List<Integer>> byClass = new ArrayList<>();
    for (int label = 0; label < classes; label++) {
      byClass.add(new ArrayList<>());
    }
    for (int row = 0; row < rows.labels.length; row++) {
      byClass.get(rows.labels[row]).add(row);
    }
    Random random = new Random(options.getRandomSeed());
    for (int first = 0; first < classes; first++) {
      for (int second = first + 1; second < classes; second++) {
        List<Integer> members = new ArrayList<>(byClass.get(first));
        members.addAll(byClass.get(second));
        Collections.shuffle(members, random);
        if (!members.isEmpty()) {
          ask(new ClassPair(options, rows, members, second), first, second, kernels, costs);
        }
      }
    }
  }

  private void ask(ClassPair pair, int first, int second, CachedKernel[] kernels, double[][] costs) throws Exception {
    pairWeights[first][second] = pair.weight;
    int scheme = 0;
    for (int k = 0; k < kernels.length; k++) {
      KernelFormula formula = new KernelFormula(kernels[k]);
      if (chances == null) {
        for (double[] outputs : pair.testOutputs(formula, costs[k])) {
          vote(distributions[scheme++], outputs, first, second);
        }
      } else {
        for (double[][] probabilities : pair.testProbabilities(formula, costs[k])) {
          keep(scheme++, probabilities, first, second);
        }
      }
    }
  }

  private void vote(double[] votes, double[] outputs, int first, int second) {
    for (int point = 0; point < outputs.length; point++) {
      votes[point * classes + (outputs[point] > 0 ? second : first)]++;
    }
  }

  private void keep(int scheme, double[][] probabilities, int first, int second) {
    if (classes == 2) {
      distributions[scheme] = Arrays.stream(probabilities).flatMapToDouble(Arrays::stream).toArray();
    } else {
      chances[scheme][first][second] = Arrays.stream(probabilities).mapToDouble(both -> both[0]).toArray();
    }
  }

  private void conclude(int scheme) {
    if (chances != null && classes == 2) {
      return;
    }
    for (int point = 0; point < rows.test.length; point++) {
      double[] distribution = chances == null ? shareOfVotes(scheme, point) : coupled(scheme, point);
      System.arraycopy(distribution, 0, distributions[scheme], point * classes, classes);
    }
  }

  private double[] shareOfVotes(int scheme, int point) {
    double[] votes = Arrays.copyOfRange(distributions[scheme], point * classes, (point + 1) * classes);
    Utils.normalize(votes);
    return votes;
  }

  private double[] coupled(int scheme, int point) {
    double[][] ofFirst = new double[classes][classes];
    for (int first = 0; first < classes; first++) {
      for (int second = first + 1; second < classes; second++) {
        double[] known = chances[scheme][first][second];
        ofFirst[first][second] = known == null ? 0 : known[point];
      }
    }
    return MultiClassClassifier.pairwiseCoupling(pairWeights, ofFirst);
  }
}
