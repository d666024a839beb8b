package classeval;

/**
 * One two-class support vector machine, trained by sequential minimal optimisation with the two
 * thresholds of Keerthi, Shevade, Bhattacharyya and Murthy (2001). It takes the steps that WEKA's
 * SMO takes, in the same order and with the same rounding.
 */
final class Machine {
  /** A multiplier this close to a bound, as a part of the upper one, is on it. */
  private static final double ON_BOUND = 1000 * Double.MIN_VALUE;

  private final Vectors vectors;
  /** The rows that it learns from, in the order of training. */
  private final int[] members;
  private final KernelValues kernel;
  private final double tolerance;
  private final double epsilon;
  /** By row: -1 for the first class, 1 for the second. */
  private final double[] signs;
  /** By row: the upper bound of its multiplier. */
  private final double[] bounds;
  private final double[] alphas;
  /** By row: its output less its sign. Always current for the free rows. */
  private final double[] errors;
  /** The rows whose multiplier is above 0. */
  private final Arrivals support;
  /** Those of them whose multiplier is below its bound. */
  private final Arrivals free;
  /** With a linear kernel, the support vectors summed; else null. */
  private final double[] normal;

  /** The least error among the rows whose output can rise, and the row that has it. */
  private double upper = -1;
  private int upperRow = -1;
  /** The greatest error among the rows whose output can fall, and the row that has it. */
  private double lower = 1;
  private int lowerRow = -1;
  private double bias;

  Machine(
      Vectors vectors,
      int[] members,
      double[] signs,
      double[] bounds,
      KernelValues kernel,
      double tolerance,
      double epsilon) {
    this.vectors = vectors;
    this.members = members;
    this.signs = signs;
    this.bounds = bounds;
    this.kernel = kernel;
    this.tolerance = tolerance;
    this.epsilon = epsilon;
    alphas = new double[signs.length];
    errors = new double[signs.length];
    support = new Arrivals(signs.length);
    free = new Arrivals(signs.length);
    normal = kernel.formula.isLinear() ? new double[vectors.width] : null;
  }

  /** There must be a row. If all are of one class, the machine always answers with that. */
  void train() throws Exception {
    for (int row : members) {
      if (signs[row] > 0) {
        upperRow = row;
      } else {
        lowerRow = row;
      }
    }
    if (upperRow < 0 || lowerRow < 0) {
      bias = -signs[members[0]];
      return;
    }
    errors[upperRow] = upper;
    errors[lowerRow] = lower;
    kernel.restart(members);
    while (improveAll()) {
      boolean goesOn = true;
      while (goesOn) {
        goesOn = improveFree();
      }
    }
    for (int row : members) {
      finite(errors[row]);
    }
    bias = (lower + upper) / 2;
  }

  private static double finite(double value) {
    if (!Double.isFinite(value)) {
      throw new ArithmeticException("A number in training is not finite.");
    }
    return value;
  }

  /** For a linear kernel: the output for a point. Above 0 means the second class. */
  double linearOutput(double[] point) {
    double sum = 0;
    for (int i = 0; i < normal.length; i++) {
      // A point may be infinite where it does not count.
      if (normal[i] != 0) {
        sum += point[i] * normal[i];
      }
    }
    return sum - bias;
  }

  /** For another kernel: the output for a point, given its value with each support vector. */
  double output(double[] values) {
    double sum = 0;
    for (int i = support.size - 1; i >= 0; i--) {
      int row = support.rows[i];
      sum += signs[row] * alphas[row] * values[row];
    }
    return sum - bias;
  }

  boolean restsOn(int row) {
    return support.has(row);
  }

  private boolean improveAll() throws Exception {
    boolean changed = false;
    for (int row : members) {
      changed |= improve(row);
    }
    return changed;
  }

  /** Whether another round over the free rows is due. */
  private boolean improveFree() throws Exception {
    boolean changed = false;
    for (int row : members) {
      if (free.has(row)) {
        changed |= improve(row);
        if (upper > lower - 2 * tolerance) {
          return false;
        }
      }
    }
    return changed;
  }

  /** If the row breaks the conditions of an optimum, takes a step with the row most at odds. */
  private boolean improve(int row) throws Exception {
    boolean isFree = free.has(row);
    if (!isFree) {
      errors[row] = trainingOutput(row) - signs[row];
      admitBounded(row);
    }
    double belowLower = lower - errors[row];
    double aboveUpper = errors[row] - upper;
    boolean wantsLower = isFree ? belowLower > aboveUpper : canOnlyRise(row);
    if (wantsLower) {
      return belowLower > 2 * tolerance && step(lowerRow, row);
    }
    return aboveUpper > 2 * tolerance && step(upperRow, row);
  }

  /** For a row on a bound. */
  private boolean canOnlyRise(int row) {
    return (signs[row] > 0) == (alphas[row] == 0);
  }

  /** Lets a row on a bound set the one threshold that it has a say in. */
  private void admitBounded(int row) {
    if (canOnlyRise(row)) {
      if (errors[row] < upper) {
        upper = errors[row];
        upperRow = row;
      }
    } else if (errors[row] > lower) {
      lower = errors[row];
      lowerRow = row;
    }
  }

  private double trainingOutput(int row) throws Exception {
    if (normal != null) {
      return Vectors.dot(normal, vectors.rows[row]);
    }
    double[] atHand = kernel.atHand(row);
    double sum = 0;
    for (int i = support.size - 1; i >= 0; i--) {
      int other = support.rows[i];
      sum += signs[other] * alphas[other] * kernel.get(atHand, row, other);
    }
    return finite(sum);
  }

  /** Optimises the multipliers of two rows together. False if they hardly move. */
  private boolean step(int one, int two) throws Exception {
    double old1 = alphas[one];
    double old2 = alphas[two];
    boolean alike = signs[one] == signs[two];
    double least = Math.max(0, alike ? old1 + old2 - bounds[one] : old2 - old1);
    double most = Math.min(bounds[two], alike ? old1 + old2 : bounds[one] + old2 - old1);
    if (one == two || least >= most) {
      return false;
    }
    double k11 = kernel.get(kernel.atHand(one), one, one);
    double k12 = kernel.get(kernel.atHand(one), one, two);
    double k22 = kernel.get(kernel.atHand(two), two, two);
    double curvature = finite(2 * k12 - k11 - k22);
    double new2;
    if (curvature < 0) {
      double peak = old2 - signs[two] * (errors[one] - errors[two]) / curvature;
      new2 = Math.max(least, Math.min(peak, most));
    } else {
      new2 = new Line(one, two, k11, k12, k22).betterEnd(least, most);
    }
    if (Math.abs(new2 - old2) < epsilon * (new2 + old2 + epsilon)) {
      return false;
    }
    new2 = snapped(new2, bounds[two]);
    double move1 = move(one, snapped(old1 + signs[one] * signs[two] * (old2 - new2), bounds[one]));
    double move2 = move(two, new2);
    errors[one] += move1 * k11 + move2 * k12;
    errors[two] += move1 * k12 + move2 * k22;
    renewThresholds(one, move1, two, move2);
    return true;
  }

  private static double snapped(double alpha, double bound) {
    if (alpha > bound - ON_BOUND * bound) {
      return bound;
    }
    return alpha <= ON_BOUND * bound ? 0 : alpha;
  }

  /** Gives a row a new multiplier, and returns the change times its sign. */
  private double move(int row, double alpha) {
    double change = finite(signs[row] * (alpha - alphas[row]));
    alphas[row] = alpha;
    support.set(row, alpha > 0);
    free.set(row, alpha > 0 && alpha < bounds[row]);
    if (normal != null) {
      Vectors.addMultiple(normal, change, vectors.rows[row], normal.length);
    }
    return change;
  }

  /** Passes a step on to the errors of the other free rows, and finds both thresholds anew. */
  private void renewThresholds(int one, double move1, int two, double move2) throws Exception {
    double[] atHand1 = kernel.atHand(one);
    double[] atHand2 = kernel.atHand(two);
    upper = Double.MAX_VALUE;
    lower = -Double.MAX_VALUE;
    upperRow = -1;
    lowerRow = -1;
    for (int i = free.size - 1; i >= 0; i--) {
      int row = free.rows[i];
      double error = errors[row];
      if (row != one && row != two) {
        error += move1 * kernel.get(atHand1, one, row) + move2 * kernel.get(atHand2, two, row);
        errors[row] = error;
      }
      if (error < upper) {
        upper = error;
        upperRow = row;
      }
      if (error > lower) {
        lower = error;
        lowerRow = row;
      }
    }
    if (!free.has(one)) {
      admitBounded(one);
    }
    if (!free.has(two)) {
      admitBounded(two);
    }
    if (upperRow < 0 || lowerRow < 0) {
      throw new ArithmeticException("A threshold is lost.");
    }
  }

  /** The objective along the line that a step may take, where it has no peak. */
  private final class Line {
    private final int one;
    private final int two;
    private final double k11;
    private final double k12;
    private final double k22;
    /** What the other rows add to the output of each of the two. */
    private final double rest1;
    private final double rest2;

    Line(int one, int two, double k11, double k12, double k22) throws Exception {
      this.one = one;
      this.two = two;
      this.k11 = k11;
      this.k12 = k12;
      this.k22 = k22;
      double pull1 = signs[one] * alphas[one];
      double pull2 = signs[two] * alphas[two];
      rest1 = trainingOutput(one) - pull1 * k11 - pull2 * k12;
      rest2 = trainingOutput(two) - pull1 * k12 - pull2 * k22;
    }

    /** The second row's multiplier at the better end, or as it is if neither is better. */
    double betterEnd(double least, double most) {
      if (objective(least) > objective(most) + epsilon) {
        return least;
      }
      return objective(least) < objective(most) - epsilon ? most : alphas[two];
    }

    private double objective(double second) {
      double sign = signs[one] * signs[two];
      double first = alphas[one] + sign * alphas[two] - sign * second;
      double ofBoth = first + second - 0.5 * k11 * first * first - 0.5 * k22 * second * second;
      return ofBoth - sign * k12 * first * second - signs[one] * first * rest1 - signs[two] * second * rest2;
    }
  }
}
