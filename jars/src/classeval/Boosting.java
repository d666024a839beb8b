package classeval;

import java.util.List;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.IterativeClassifier;
import weka.classifiers.SingleClassifierEnhancer;
import weka.classifiers.trees.DecisionStump;
import weka.classifiers.trees.REPTree;
import weka.core.Capabilities;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.WeightedInstancesHandler;

/**
 * LogitBoost or AdditiveRegression over stumps or unpruned REPTrees. WEKA boosts. Every member learns
 * from the same rows with other targets and weights, so the columns are sorted once for all of them.
 */
public final class Boosting {
  /** Fits members to rows that differ only in their targets and weights. */
  interface Grower {
    void grow(Classifier member, Instances rows, double[] targets, double[] weights) throws Exception;
  }

  /** The booster copies its member by serialising it, so the grower cannot be one of its fields. */
  private static final ThreadLocal<Grower> GROWER = new ThreadLocal<>();

  /** Takes a member's place while the booster trains. */
  @SuppressWarnings("serial")
  private static final class StandIn extends AbstractClassifier implements WeightedInstancesHandler {
    final Classifier member;

    StandIn(Classifier member) {
      this.member = member;
    }

    @Override
    public void buildClassifier(Instances rows) throws Exception {
      double[] targets = rows.attributeToDoubleArray(rows.classIndex());
      double[] weights = new double[targets.length];
      boolean isUsual = rows.sumOfWeights() > 0;
      for (int row = 0; row < weights.length; row++) {
        weights[row] = rows.get(row).weight();
        isUsual &= weights[row] >= 0 && Double.isFinite(targets[row] * targets[row] * weights[row]);
      }
      if (!isUsual) {
        member.buildClassifier(rows);
        return;
      }
      if (GROWER.get() == null) {
        member.getCapabilities().testWithFail(rows);
        GROWER.set(member instanceof DecisionStump ? new Stumps(rows) : new RegressionTrees((REPTree) member, rows));
      }
      GROWER.get().grow(member, rows, targets, weights);
    }

    @Override
    public double classifyInstance(Instance row) throws Exception {
      return member.classifyInstance(row);
    }

    @Override
    public Capabilities getCapabilities() {
      return member.getCapabilities();
    }
  }

  private Boosting() {}

  /** Leaves the booster as buildClassifier would, with WEKA's own members. */
  @SuppressWarnings("unchecked")
  public static void train(SingleClassifierEnhancer booster, Instances training) throws Exception {
    Classifier member = booster.getClassifier();
    booster.setClassifier(new StandIn(member));
    try {
      booster.buildClassifier(training);
    } finally {
      GROWER.remove();
    }
    booster.setClassifier(member);
    List<Object> rounds = Fields.read(booster, "m_Classifiers", List.class);
    if (rounds != null) {
      rounds.replaceAll(Boosting::withoutStandIns);
    }
  }

  /** A round of LogitBoost has a member for each class, or for the first of two. */
  private static Object withoutStandIns(Object round) {
    if (round instanceof Classifier[]) {
      Classifier[] members = (Classifier[]) round;
      for (int label = 0; label < members.length; label++) {
        members[label] = (Classifier) withoutStandIns(members[label]);
      }
    }
    return round instanceof StandIn ? ((StandIn) round).member : round;
  }

  /** The test distributions after each rising number of rounds, or from when the booster stopped. */
  public static double[][] test(SingleClassifierEnhancer booster, int[] counts, Instances training, Instances test)
      throws Exception {
    booster.setClassifier(new StandIn(booster.getClassifier()));
    IterativeClassifier rounds = (IterativeClassifier) booster;
    double[][] distributions = new double[counts.length][];
    try {
      rounds.initializeClassifier(training);
      boolean goesOn = true;
      for (int stage = 0, done = 0; stage < counts.length; stage++) {
        for (; goesOn && done < counts[stage]; done++) {
          goesOn = rounds.next();
        }
        distributions[stage] = Testing.distributions(booster, test);
      }
    } finally {
      GROWER.remove();
    }
    return distributions;
  }
}
