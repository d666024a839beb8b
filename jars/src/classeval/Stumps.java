package classeval;

import java.lang.reflect.Field;
import weka.classifiers.Classifier;
import weka.classifiers.trees.DecisionStump;
import weka.core.Instances;

/**
 * Fits the stumps that DecisionStump fits to a numeric class. That sorts its rows by each numeric
 * attribute in turn, and adds them up in the order that it finds them in.
 */
final class Stumps implements Boosting.Grower {
  private final Field stumpAttribute = Fields.open(DecisionStump.class, "m_AttIndex");
  private final Field stumpPoint = Fields.open(DecisionStump.class, "m_SplitPoint");
  private final Field stumpMeans = Fields.open(DecisionStump.class, "m_Distribution");
  private final Field stumpHeader = Fields.open(DecisionStump.class, "m_Instances");

  private final RankedRows data;
  /** The order of the rows before each attribute has its turn, and after the last. */
  private final int[][] orders;

  private double[] targets;
  private double[] weights;
  /** Of the attribute whose turn it is: all rows, and those that lack its value. */
  private Moments all;
  private Moments lacking;

  private double leastScatter;
  private int bestAttribute;
  private double bestPoint;
  private double[][] bestMeans;

  Stumps(Instances rows) throws ReflectiveOperationException {
    data = new RankedRows(rows);
    orders = new int[rows.numAttributes() + 1][];
    orders[0] = new int[rows.size()];
    for (int row = 0; row < rows.size(); row++) {
      orders[0][row] = row;
    }
    Sorter sorter = new Sorter(rows.size());
    for (int attribute = 0; attribute < rows.numAttributes(); attribute++) {
      boolean sorts = attribute != rows.classIndex() && data.isNumeric(attribute);
      orders[attribute + 1] = sorts ? sorter.sorted(data.ranks[attribute], orders[attribute]) : orders[attribute];
    }
  }

  @Override
  public void grow(Classifier stump, Instances rows, double[] targets, double[] weights) throws Exception {
    this.targets = targets;
    this.weights = weights;
    leastScatter = Double.MAX_VALUE;
    bestAttribute = rows.classIndex() == 0 ? 1 : 0;
    bestPoint = 0;
    bestMeans = new double[3][1];
    for (int attribute = 0; attribute < rows.numAttributes(); attribute++) {
      if (attribute == rows.classIndex()) {
        continue;
      }
      Moments[] known = count(attribute);
      if (data.isNumeric(attribute)) {
        tryCuts(attribute, known[0]);
      } else {
        tryLabels(attribute, known);
      }
    }
    stumpAttribute.setInt(stump, bestAttribute);
    stumpPoint.setDouble(stump, bestPoint);
    stumpMeans.set(stump, bestMeans);
    stumpHeader.set(stump, new Instances(rows, 0));
  }

  /** Adds up the rows. Returns the moments of each label, or the one of all known numbers. */
  private Moments[] count(int attribute) {
    int[] rankOf = data.ranks[attribute];
    boolean isNumeric = data.isNumeric(attribute);
    Moments[] known = Moments.several(isNumeric ? 1 : data.branches[attribute]);
    lacking = new Moments();
    double weight = 0;
    double sum = 0;
    for (int row : orders[attribute]) {
      int rank = rankOf[row];
      (rank < 0 ? lacking : known[isNumeric ? 0 : rank]).add(targets[row], weights[row]);
      weight += weights[row];
      sum += targets[row] * weights[row];
    }
    all = new Moments(weight, sum, Double.NaN);
    return known;
  }

  private void tryLabels(int attribute, Moments[] labels) {
    Moments known = Moments.together(labels);
    for (int label = 0; label < labels.length; label++) {
      Moments own = labels[label];
      Moments rest = new Moments(known.weight - own.weight, known.sum - own.sum, known.squares - own.squares);
      double scatter = own.scatterOfBranch() + rest.scatterOfBranch() + lacking.scatterOfBranch();
      if (scatter < leastScatter) {
        keep(scatter, attribute, label, own, rest);
      }
    }
  }

  private void tryCuts(int attribute, Moments known) {
    int[] rising = orders[attribute + 1];
    double[] column = data.columns[attribute];
    double ofLacking = lacking.scatterOfBranch();
    double lowWeight = 0, lowSum = 0, lowSquares = 0;
    double highWeight = known.weight, highSum = known.sum, highSquares = known.squares;
    for (int i = 0; i < rising.length - 1; i++) {
      int row = rising[i];
      double sum = targets[row] * weights[row];
      double squares = targets[row] * targets[row] * weights[row];
      lowWeight += weights[row];
      lowSum += sum;
      lowSquares += squares;
      highWeight -= weights[row];
      highSum -= sum;
      highSquares -= squares;
      // Missing values come last, and are never the greater.
      if (column[row] < column[rising[i + 1]]) {
        double low = Moments.scatterOfBranch(lowWeight, lowSum, lowSquares);
        double scatter = low + Moments.scatterOfBranch(highWeight, highSum, highSquares) + ofLacking;
        if (scatter < leastScatter) {
          double point = (column[row] + column[rising[i + 1]]) / 2;
          Moments high = new Moments(highWeight, highSum, highSquares);
          keep(scatter, attribute, point, new Moments(lowWeight, lowSum, lowSquares), high);
        }
      }
    }
  }

  private void keep(double scatter, int attribute, double point, Moments first, Moments second) {
    leastScatter = scatter;
    bestAttribute = attribute;
    bestPoint = point;
    bestMeans[0][0] = first.meanOr(all);
    bestMeans[1][0] = second.meanOr(all);
    bestMeans[2][0] = lacking.meanOr(all);
  }
}
