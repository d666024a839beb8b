package classeval;

import java.util.ArrayList;
import weka.classifiers.functions.supportVector.CachedKernel;
import weka.core.Instance;
import weka.core.Instances;

/**
 * A kernel's values between the rows of two classes, for every machine that trains on some of them.
 *
 * <p>Where a kernel is not symmetric in its last bit, WEKA's cache answers with whichever way round
 * was asked first, until it evicts that. So the matrix has both, and {@link CacheKeys} says which is
 * due. For more rows than a matrix holds, WEKA's own cache is used.
 */
final class KernelValues {
  /** A dot product of fewer terms costs less than a look into WEKA's cache. */
  private static final int SHORT_VECTOR = 48;

  /** WEKA's cache, over our dot products. */
  @SuppressWarnings("serial")
  private final class WekasCache extends CachedKernel {
    private final int[] members;

    WekasCache(int[] members) {
      this.members = members;
      setCacheSize(formula.buckets);
      initVars(new Instances("no rows", new ArrayList<>(), 0));
      m_numInsts = members.length;
    }

    @Override
    protected double evaluate(int first, int second, Instance unused) {
      return afresh(members[first], members[second]);
    }

    @Override
    public String globalInfo() {
      return "";
    }
  }

  final KernelFormula formula;

  private final Vectors vectors;
  /** By row: its value with each row and, unless the kernel is symmetric, after each the reverse. */
  private final double[][] matrix;
  /** How many values the matrix has for two rows. */
  private final int ways;
  private boolean orderMatters;

  /** By row: its place among those that train now. */
  private final int[] places;
  /** Where the cache never evicts. By two rows: 1 if first asked this way round, 2 if the other. */
  private byte[] firstAsked;
  private CacheKeys keys;
  private WekasCache cache;

  KernelValues(KernelFormula formula, Vectors vectors) {
    this.formula = formula;
    this.vectors = vectors;
    places = new int[vectors.size];
    ways = formula.isSymmetric() ? 1 : 2;
    boolean hasMatrix = vectors.fitsInMatrix() && (ways == 1 || CacheKeys.canFollow(vectors.size, formula.buckets));
    matrix = hasMatrix ? new double[vectors.size][] : null;
    orderMatters = ways == 2 && !hasMatrix;
    // A linear machine asks only about the rows that take a step, and any other about all.
    if (hasMatrix && !formula.isLinear()) {
      double[] dots = new double[vectors.size];
      for (int row = 0; row < vectors.size; row++) {
        vectors.dotsWith(vectors.rows[row], dots, row);
        addRow(row, dots);
      }
    }
  }

  /** Enters a row's values with itself and with the rows before it. */
  private void addRow(int row, double[] dots) {
    double[] squares = vectors.squares;
    double[] own = matrix[row] = new double[vectors.size * ways];
    own[row * ways] = own[row * ways + ways - 1] = formula.ofSame(squares[row]);
    for (int other = 0; other < row; other++) {
      double value = formula.of(dots[other], squares[row], squares[other]);
      if (ways == 1) {
        own[other] = matrix[other][row] = value;
      } else {
        double reverse = formula.of(dots[other], squares[other], squares[row]);
        own[2 * other] = matrix[other][2 * row + 1] = value;
        own[2 * other + 1] = matrix[other][2 * row] = reverse;
        orderMatters |= value != reverse;
      }
    }
  }

  /** Readies these values for a fit on some of the rows, in this order. */
  void restart(int[] members) {
    for (int place = 0; place < members.length; place++) {
      places[members[place]] = place;
    }
    if (matrix == null) {
      cache = orderMatters || vectors.width >= SHORT_VECTOR ? new WekasCache(members) : null;
    } else if (orderMatters) {
      boolean evicts = CacheKeys.evicts(members.length, formula.buckets);
      keys = evicts ? new CacheKeys(members.length, formula.buckets) : null;
      firstAsked = evicts ? null : new byte[places.length * places.length];
    }
  }

  /** A row's part of the matrix, or null if there is no matrix. */
  double[] atHand(int row) {
    if (matrix == null) {
      return null;
    }
    if (matrix[row] == null) {
      matrix[row] = new double[vectors.size];
      vectors.dotsWith(vectors.rows[row], matrix[row], vectors.size);
    }
    return matrix[row];
  }

  /** The value of two rows in training, given what is at hand for the first. */
  double get(double[] atHand, int first, int second) throws Exception {
    if (firstAsked != null) {
      int pair = first * places.length + second;
      if (firstAsked[pair] == 0) {
        firstAsked[second * places.length + first] = 2;
        firstAsked[pair] = 1;
      }
      return atHand[2 * second + firstAsked[pair] - 1];
    }
    if (keys != null) {
      return atHand[2 * second + keys.ask(places[first], places[second])];
    }
    if (atHand != null) {
      return atHand[second * ways];
    }
    return cache == null ? afresh(first, second) : cache.eval(places[first], places[second], null);
  }

  /** Sets a point's values with the needed rows, as in testing. `row` is its own number, or -1. */
  void ofPoint(double[] point, int row, int[] needed, double[] values) {
    double square = Vectors.dot(point, point);
    if (row >= 0 && matrix != null) {
      for (int other : needed) {
        values[other] = matrix[row][other * ways];
      }
      // In testing, WEKA does not know that a row meets itself.
      values[row] = formula.of(square, square, square);
      return;
    }
    vectors.dotsWith(point, values, vectors.size);
    for (int other : needed) {
      values[other] = formula.of(values[other], square, vectors.squares[other]);
    }
  }

  private double afresh(int first, int second) {
    double[] squares = vectors.squares;
    if (first == second) {
      return formula.ofSame(squares[first]);
    }
    return formula.of(Vectors.dot(vectors.rows[first], vectors.rows[second]), squares[first], squares[second]);
  }
}
