package classeval;

import java.util.Arrays;
import weka.classifiers.lazy.IBk;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.NormalizableDistance;
import weka.core.neighboursearch.NearestNeighbourSearch;

/**
 * The search and vote of a built IBk with a nominal class, a linear search and the Euclidean
 * distance. Like IBk, it widens its attribute ranges to hold each point that it meets.
 */
public final class NeighbourPredictor extends Predictor {
  private final IBk model;
  private final int weighting;
  private final Column[] columns;
  private final int[] labels;
  private final double[] weights;
  private final double[] squares;
  private final double[] votes;
  private final Nearest nearest;
  private final boolean votesAreEqual;
  private int chosenLast;
  private boolean frozen;

  public NeighbourPredictor(IBk model) throws Exception {
    this(model, columnsOf(model.getNearestNeighbourSearchAlgorithm()));
  }

  private NeighbourPredictor(IBk model, Column[] columns) {
    super(model.getNearestNeighbourSearchAlgorithm().getInstances());
    this.model = model;
    this.columns = columns;
    Instances training = model.getNearestNeighbourSearchAlgorithm().getInstances();
    weighting = model.getDistanceWeighting().getSelectedTag().getID();
    labels = training.stream().mapToInt(row -> (int) row.classValue()).toArray();
    weights = training.stream().mapToDouble(Instance::weight).toArray();
    votesAreEqual = weighting == IBk.WEIGHT_NONE && Arrays.stream(weights).allMatch(w -> w == weights[0]);
    squares = new double[labels.length];
    votes = new double[classes];
    nearest = new Nearest(labels.length);
  }

  private static Column[] columnsOf(NearestNeighbourSearch search) throws Exception {
    Instances rows = search.getInstances();
    double[][] ranges = ((NormalizableDistance) search.getDistanceFunction()).getRanges();
    Column[] columns = new Column[rows.numAttributes() - 1];
    for (int column = 0; column < columns.length; column++) {
      int a = column < rows.classIndex() ? column : column + 1;
      columns[column] = new Column(rows.attribute(a).isNominal(), rows.attributeToDoubleArray(a), ranges[a]);
    }
    return columns;
  }

  @Override
  double[] distribution(double[] points, int offset) {
    measure(points, offset);
    int k = model.getKNN();
    chosenLast = votesAreEqual ? nearest.chooseInAnyOrder(squares, k, chosenLast) : nearest.choose(squares, k);
    return vote(chosenLast, weighting);
  }

  /** The distributions under each pair of k and weighting, from one pass over the distances. */
  public double[] distributionsForEach(double[] points, int count, int[] ks, int[] weightings) {
    double[] all = new double[ks.length * count * classes];
    for (int p = 0; p < count; p++) {
      measure(points, p * width);
      int chosen = 0;
      for (int v = 0; v < ks.length; v++) {
        if (v == 0 || ks[v] != ks[v - 1]) {
          chosen = nearest.choose(squares, ks[v]);
        }
        System.arraycopy(vote(chosen, weightings[v]), 0, all, (v * count + p) * classes, classes);
      }
    }
    return all;
  }

  private void measure(double[] points, int offset) {
    Arrays.fill(squares, 0);
    for (int c = 0; c < width; c++) {
      Column column = columns[c].holding(points[offset + c]);
      column.addSquares(points[offset + c], squares);
      if (!frozen && column != columns[c]) {
        columns[c] = column;
      }
    }
  }

  private double[] vote(int chosen, int weighting) {
    Arrays.fill(votes, 1.0 / labels.length);
    double total = (double) classes / labels.length;
    for (int i = 0; i < chosen; i++) {
      int row = nearest.rows[i];
      double vote = weights[row];
      if (weighting != IBk.WEIGHT_NONE) {
        // The root, its square and the second root each round, so none of them may be cancelled.
        double root = Math.sqrt(squares[row]);
        double distance = Math.sqrt(root * root / width);
        vote *= weighting == IBk.WEIGHT_INVERSE ? 1.0 / (distance + 0.001) : 1.0 - distance;
      }
      votes[labels[row]] += vote;
      total += vote;
    }
    for (int c = 0; total > 0 && c < classes; c++) {
      votes[c] /= total;
    }
    return votes;
  }

  @Override
  public void freezeRanges() {
    frozen = true;
  }

  @Override
  public NeighbourPredictor copy() {
    NeighbourPredictor copy = new NeighbourPredictor(model, columns.clone());
    copy.frozen = frozen;
    return copy;
  }
}
