package classeval;

import java.util.Arrays;

/** The rows of two classes, by row and by column, for dot products. */
final class Vectors {
  /** The most rows for which a whole matrix is kept: up to 256 MB, and less in a small heap. */
  private static final double MOST_KEPT =
      Math.min(4000, Math.sqrt(Runtime.getRuntime().maxMemory() / 64.0 / Runtime.getRuntime().availableProcessors()));

  final int size;
  final int width;
  final double[][] rows;
  /** Each row's dot product with itself. */
  final double[] squares;

  private final double[][] columns;

  Vectors(double[][] rows, int width) {
    this.rows = rows;
    this.width = width;
    size = rows.length;
    squares = new double[size];
    columns = new double[width][size];
    for (int row = 0; row < size; row++) {
      squares[row] = dot(rows[row], rows[row]);
      for (int column = 0; column < width; column++) {
        columns[column][row] = rows[row][column];
      }
    }
  }

  boolean fitsInMatrix() {
    return size <= MOST_KEPT;
  }

  static double dot(double[] first, double[] second) {
    double sum = 0;
    for (int i = 0; i < first.length; i++) {
      sum += first[i] * second[i];
    }
    return sum;
  }

  /**
   * A point's dot product with each of the first rows. All the sums grow side by side, which the JIT
   * vectorises, and each keeps its order.
   */
  void dotsWith(double[] point, double[] sums, int count) {
    Arrays.fill(sums, 0, count, 0);
    for (int column = 0; column < width; column++) {
      if (point[column] != 0) {
        addMultiple(sums, point[column], columns[column], count);
      }
    }
  }

  static void addMultiple(double[] sums, double factor, double[] values, int count) {
    for (int i = 0; i < count; i++) {
      sums[i] += factor * values[i];
    }
  }
}
