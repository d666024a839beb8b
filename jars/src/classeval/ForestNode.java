package classeval;

import weka.core.Utils;

/** A node of a random tree. It predicts as RandomTree does. */
final class ForestNode {
  /** The weight of each class among its training rows. */
  final double[] weights;
  final int rows;
  final int depth;
  /** Whether every count, here and below, is known to be whole. */
  boolean isWhole;

  /** Null in a leaf. A branch that no row took has no child. */
  ForestNode[] children;
  int attribute;
  boolean isNumeric;
  /** Smaller values of a numeric attribute take the first branch. */
  double point;
  /** The part of a row without a value that each branch gets. */
  double[] shares;

  private double[] distribution;

  ForestNode(double[] weights, int rows, int depth, boolean isWhole) {
    this.weights = weights;
    this.rows = rows;
    this.depth = depth;
    this.isWhole = isWhole;
  }

  /** The probabilities of a row's classes, which the caller must not change. */
  double[] distribution(double[] values) {
    ForestNode node = this;
    while (node.children != null) {
      double value = values[node.attribute];
      if (Double.isNaN(value)) {
        return node.mixed(values);
      }
      ForestNode child = node.children[node.isNumeric ? (value < node.point ? 0 : 1) : (int) value];
      if (child == null) {
        break;
      }
      node = child;
    }
    if (node.distribution == null) {
      node.distribution = node.weights.clone();
      Utils.normalize(node.distribution);
    }
    return node.distribution;
  }

  private double[] mixed(double[] values) {
    double[] mixed = new double[weights.length];
    for (int branch = 0; branch < children.length; branch++) {
      if (children[branch] != null) {
        Vectors.addMultiple(mixed, shares[branch], children[branch].distribution(values), mixed.length);
      }
    }
    return mixed;
  }
}
