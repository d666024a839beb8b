package classeval;

/** The rows that reach one node of a regression tree, in each order that REPTree adds them up in. */
final class RegressionNode {
  /** As they were shuffled, which is the order for every nominal attribute. */
  final int[] rows;
  /** The weight that each of those has here. */
  final double[] weights;
  /** By numeric attribute: the rows by rising value, and then those without one. */
  final int[][] rising;

  RegressionNode(int[] rows, double[] weights, int[][] rising) {
    this.rows = rows;
    this.weights = weights;
    this.rising = rising;
  }

  /**
   * The children, given each row's branch. A row whose branch is -1 goes down every one that has a
   * share. Only the orders of the attributes up to the last needed are passed on.
   */
  RegressionNode[] divide(int[] branchOf, double[] shares, int lastNeeded) {
    int[] sizes = new int[shares.length];
    int lacking = 0;
    for (int row : rows) {
      if (branchOf[row] >= 0) {
        sizes[branchOf[row]]++;
      } else {
        lacking++;
      }
    }
    for (int branch = 0; branch < sizes.length; branch++) {
      sizes[branch] += shares[branch] > 0 ? lacking : 0;
    }
    int[][] parts = divided(rows, branchOf, shares, sizes);
    RegressionNode[] children = new RegressionNode[sizes.length];
    for (int branch = 0; branch < sizes.length; branch++) {
      double[] own = weightsOf(parts[branch], branchOf, shares[branch]);
      children[branch] = new RegressionNode(parts[branch], own, new int[rising.length][]);
    }
    for (int attribute = 0; attribute <= lastNeeded; attribute++) {
      if (rising[attribute] != null) {
        parts = divided(rising[attribute], branchOf, shares, sizes);
        for (int branch = 0; branch < sizes.length; branch++) {
          children[branch].rising[attribute] = parts[branch];
        }
      }
    }
    return children;
  }

  private double[] weightsOf(int[] part, int[] branchOf, double share) {
    double[] own = new double[part.length];
    for (int i = 0, place = 0; i < part.length; place++) {
      if (rows[place] == part[i]) {
        own[i++] = branchOf[rows[place]] >= 0 ? weights[place] : share * weights[place];
      }
    }
    return own;
  }

  private static int[][] divided(int[] order, int[] branchOf, double[] shares, int[] sizes) {
    int[][] parts = new int[sizes.length][];
    for (int branch = 0; branch < sizes.length; branch++) {
      parts[branch] = new int[sizes[branch]];
    }
    int[] filled = new int[sizes.length];
    for (int row : order) {
      int own = branchOf[row];
      if (own >= 0) {
        parts[own][filled[own]++] = row;
        continue;
      }
      for (int branch = 0; branch < sizes.length; branch++) {
        if (shares[branch] > 0) {
          parts[branch][filled[branch]++] = row;
        }
      }
    }
    return parts;
  }
}
