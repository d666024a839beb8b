package classeval;

import weka.core.Instances;

/** Predicts a matrix of points in one call. A point is a row's values without the class. */
public abstract class Predictor {
  final int width;
  final int classes;
  final int classIndex;

  Predictor(Instances header) {
    width = header.numAttributes() - 1;
    classes = header.numClasses();
    classIndex = header.classIndex();
  }

  /** The distribution for the point that starts at the offset; valid until the next call. */
  abstract double[] distribution(double[] points, int offset) throws Exception;

  /** A predictor in the same state that another thread may use. */
  public abstract Predictor copy() throws Exception;

  /** From now on, a point leaves the attribute ranges of a neighbour search as it found them. */
  public void freezeRanges() throws Exception {}

  public double[] distributions(double[] points, int count) throws Exception {
    double[] all = new double[count * classes];
    for (int p = 0; p < count; p++) {
      System.arraycopy(distribution(points, p * width), 0, all, p * classes, classes);
    }
    return all;
  }

  public int[] labels(double[] points, int count) throws Exception {
    int[] labels = new int[count];
    for (int p = 0; p < count; p++) {
      labels[p] = label(points, p * width);
    }
    return labels;
  }

  /** The number of the first point with another label, or -1. Later points are never predicted. */
  public int firstChange(double[] points, int count, int label) throws Exception {
    for (int p = 0; p < count; p++) {
      if (label(points, p * width) != label) {
        return p;
      }
    }
    return -1;
  }

  /** The first of the most probable labels, or -1 where the model declines to classify. */
  private int label(double[] points, int offset) throws Exception {
    double[] distribution = distribution(points, offset);
    int best = -1;
    double highest = 0;
    for (int c = 0; c < classes; c++) {
      if (distribution[c] > highest) {
        highest = distribution[c];
        best = c;
      }
    }
    return best;
  }

  /** The index, among all attributes, of a point's column. */
  final int attributeIndex(int column) {
    return column < classIndex ? column : column + 1;
  }
}
