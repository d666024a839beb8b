package classeval;

import java.util.Arrays;

/** A stack with the rows of the nodes that have yet to grow. The next node's are on top. */
final class WaitingRows {
  private int[] rows = new int[0];
  private double[] weights = new double[0];
  private int top;

  /** Makes room for so many rows, and returns the place of the first. */
  int reserve(int count) {
    top += count;
    if (top > rows.length) {
      rows = Arrays.copyOf(rows, 2 * top);
      weights = Arrays.copyOf(weights, 2 * top);
    }
    return top - count;
  }

  void put(int place, int row, double weight) {
    rows[place] = row;
    weights[place] = weight;
  }

  void drop(int count) {
    top -= count;
  }

  void popInto(Sample sample, int count) {
    top -= count;
    System.arraycopy(rows, top, sample.rows, 0, count);
    System.arraycopy(weights, top, sample.weights, 0, count);
    sample.size = count;
  }
}
