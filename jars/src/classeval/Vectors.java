package classeval;

import java.util.Arrays;

/** The rows of two classes, and their dot products, which serve every kernel and every C. */
final class Vectors {
  /** The most rows for which a whole matrix is kept: up to 128 MB, and less in a small heap. */
  private static final double MOST_KEPT =
      Math.min(4000, Math.sqrt(Runtime.getRuntime().maxMemory() / 64.0 / Runtime.getRuntime().availableProcessors()));

  final int size;
  final int width;
  final double[][] rows;
  /** Each row's dot product with itself. */
  final double[] squares;

  private final double[][] columns;
  private final double[][] dots;

  Vectors(double[][] rows, int width) {
    this.rows = rows;
    this.width = width;
    size = rows.length;
    squares = new double[size];
    columns = new double[width][size];
    dots = new double[size][];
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

  /** A row's dot product with every row, kept for the next time. */
  double[] dotsOf(int row) {
    if (dots[row] == null) {
      dots[row] = new double[size];
      dotsWith(rows[row], dots[row]);
    }
    return dots[row];
  }

  /** All the sums grow side by side, which the JIT vectorises, and each keeps its order. */
  void dotsWith(double[] point, double[] sums) {
    Arrays.fill(sums, 0);
    for (int column = 0; column < width; column++) {
      if (point[column] != 0) {
        addMultiple(sums, point[column], columns[column]);
      }
    }
  }

  static void addMultiple(double[] sums, double factor, double[] values) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += factor * values[i];
    }
  }
}
