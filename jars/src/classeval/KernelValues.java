package classeval;

import java.util.ArrayList;
import java.util.Arrays;
import weka.classifiers.functions.supportVector.CachedKernel;
import weka.core.Instance;
import weka.core.Instances;

/**
 * A kernel's values between training rows, each worked out when it is first asked for.
 *
 * <p>Where a kernel is not symmetric in its last bit, WEKA's cache answers with whichever way round
 * was asked first, until it evicts that. A matrix does the same for rows so few that the cache never
 * evicts. For more, WEKA's own cache is used.
 */
final class KernelValues {
  private static final int SLOTS_IN_BUCKET = 4;
  /** A dot product of fewer terms costs less than a look into WEKA's cache. */
  private static final int SHORT_VECTOR = 48;

  /** WEKA's cache, over our dot products. */
  @SuppressWarnings("serial")
  private final class WekasCache extends CachedKernel {
    WekasCache() {
      setCacheSize(formula.buckets);
      forget();
    }

    void forget() {
      initVars(new Instances("no rows", new ArrayList<>(), 0));
      m_numInsts = vectors.size;
    }

    @Override
    protected double evaluate(int first, int second, Instance unused) {
      return afresh(first, second);
    }

    @Override
    public String globalInfo() {
      return "";
    }
  }

  final KernelFormula formula;

  private final Vectors vectors;
  private final double[] unknown;
  private final double[][] matrix;
  private final WekasCache cache;

  KernelValues(KernelFormula formula, Vectors vectors) {
    this.formula = formula;
    this.vectors = vectors;
    unknown = new double[vectors.size];
    Arrays.fill(unknown, Double.NaN);
    boolean neverEvicts = (long) vectors.size * vectors.size <= (long) SLOTS_IN_BUCKET * formula.buckets;
    boolean hasMatrix = vectors.fitsInMatrix() && (formula.isSymmetric() || neverEvicts);
    boolean needsNoCache = formula.isSymmetric() && vectors.width < SHORT_VECTOR;
    matrix = hasMatrix ? new double[vectors.size][] : null;
    cache = hasMatrix || needsNoCache ? null : new WekasCache();
  }

  /** Readies these values for another fit. They stay, unless the order of asking decides them. */
  void restart() {
    if (formula.isSymmetric()) {
      return;
    }
    if (cache != null) {
      cache.forget();
      return;
    }
    for (double[] row : matrix) {
      if (row != null) {
        Arrays.fill(row, Double.NaN);
      }
    }
  }

  /** A row's values as far as they are at hand. The others are NaN. */
  double[] atHand(int row) {
    if (matrix == null) {
      return unknown;
    }
    if (matrix[row] == null) {
      matrix[row] = formula.isLinear() ? vectors.dotsOf(row) : unknown.clone();
    }
    return matrix[row];
  }

  /** The value of two rows, given what is at hand for the first. */
  double get(double[] atHand, int first, int second) throws Exception {
    double value = atHand[second];
    return Double.isNaN(value) ? ask(first, second) : value;
  }

  private double ask(int first, int second) throws Exception {
    if (matrix == null) {
      return cache == null ? afresh(first, second) : cache.eval(first, second, null);
    }
    double value = from(vectors.dotsOf(first)[second], first, second);
    matrix[first][second] = value;
    atHand(second)[first] = value;
    return value;
  }

  private double afresh(int first, int second) {
    return from(Vectors.dot(vectors.rows[first], vectors.rows[second]), first, second);
  }

  private double from(double dot, int first, int second) {
    double[] squares = vectors.squares;
    double value = first == second ? formula.ofSame(dot) : formula.of(dot, squares[first], squares[second]);
    if (!Double.isFinite(value)) {
      throw new ArithmeticException("A kernel value is not finite.");
    }
    return value;
  }
}
