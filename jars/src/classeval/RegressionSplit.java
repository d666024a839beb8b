package classeval;

/** The split that REPTree makes of one attribute at one node, for a numeric class. */
final class RegressionSplit {
  final int attribute;
  final Moments[] branches;
  /** The part of a row without a value that each branch gets. */
  final double[] shares;
  final Moments all;
  final double gain;
  /** Smaller values of a numeric attribute take the first branch. */
  double point = Double.NaN;

  private final double[] column;
  private final double[] targets;
  private final double[] weights;

  /** The targets and the weights at this node go by row. */
  RegressionSplit(RankedRows data, int attribute, RegressionNode node, double[] targets, double[] weights) {
    this.attribute = attribute;
    this.targets = targets;
    this.weights = weights;
    column = data.columns[attribute];
    boolean isNumeric = data.isNumeric(attribute);
    int[] order = isNumeric ? node.rising[attribute] : node.rows;
    branches = Moments.several(isNumeric ? 2 : data.branches[attribute]);
    all = isNumeric ? cut(order) : count(order, data.ranks[attribute]);
    double known = Moments.together(branches).weight;
    shares = new double[branches.length];
    for (int branch = 0; branch < shares.length; branch++) {
      shares[branch] = known > 0 ? branches[branch].weight / known : 1.0 / shares.length;
    }
    if (data.lacksValues[attribute]) {
      shareOutMissing(order);
    }
    double scatter = 0;
    for (Moments branch : branches) {
      scatter += branch.scatterOfBranch();
    }
    gain = all.scatter() - scatter;
  }

  /** Fills the branches, and returns the moments of the rows that have a label. */
  private Moments count(int[] rows, int[] labelOf) {
    for (int row : rows) {
      if (labelOf[row] >= 0) {
        branches[labelOf[row]].add(targets[row], weights[row]);
      }
    }
    return Moments.together(branches);
  }

  /** Does the same for the first of the cuts that leave the least scatter. */
  private Moments cut(int[] rising) {
    int known = rising.length;
    while (known > 0 && Double.isNaN(column[rising[known - 1]])) {
      known--;
    }
    double weight = 0, sum = 0, squares = 0;
    for (int i = 0; i < known; i++) {
      int row = rising[i];
      weight += weights[row];
      sum += targets[row] * weights[row];
      squares += targets[row] * targets[row] * weights[row];
    }
    branches[1] = new Moments(weight, sum, squares);
    sweep(rising, known);
    return new Moments(weight, sum, squares);
  }

  private void sweep(int[] rising, int known) {
    Moments low = branches[0];
    Moments high = branches[1];
    double lowWeight = 0, lowSum = 0, lowSquares = 0;
    double highWeight = high.weight, highSum = high.sum, highSquares = high.squares;
    double least = Double.MAX_VALUE;
    for (int i = 0; i < known - 1; i++) {
      int row = rising[i];
      double sum = targets[row] * weights[row];
      // Here alone, REPTree weighs a target before it squares it.
      double squares = targets[row] * sum;
      lowWeight += weights[row];
      lowSum += sum;
      lowSquares += squares;
      highWeight -= weights[row];
      highSum -= sum;
      highSquares -= squares;
      double next = column[rising[i + 1]];
      if (column[row] < next) {
        double scatter = Moments.scatterOfBranch(lowWeight, lowSum, lowSquares);
        scatter += Moments.scatterOfBranch(highWeight, highSum, highSquares);
        if (scatter < least) {
          least = scatter;
          double middle = (column[row] + next) / 2;
          point = middle > column[row] ? middle : next;
          low.set(lowWeight, lowSum, lowSquares);
          high.set(highWeight, highSum, highSquares);
        }
      }
    }
  }

  private void shareOutMissing(int[] order) {
    for (int row : order) {
      if (Double.isNaN(column[row])) {
        for (int branch = 0; branch < branches.length; branch++) {
          double share = shares[branch] * targets[row];
          branches[branch].weight += shares[branch] * weights[row];
          branches[branch].sum += share * weights[row];
          branches[branch].squares += share * targets[row] * weights[row];
        }
        all.add(targets[row], weights[row]);
      }
    }
  }
}
