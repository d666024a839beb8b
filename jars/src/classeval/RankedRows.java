package classeval;

import java.util.Arrays;
import weka.core.Instances;
import weka.core.Utils;

/** Training rows as columns, each ranked once for all the nodes of all trees. */
final class RankedRows {
  final int classes;
  /** Each row's class, or -1. */
  final int[] labels;
  /** Whether a row has a value for every attribute but the class. */
  final boolean[] complete;
  /** By attribute, then row. */
  final double[][] columns;
  /** How many labels each attribute has; 0 if it is numeric. */
  final int[] branches;
  /** By attribute: its distinct values, rising. */
  final double[][] values;
  /** By attribute, then row: where the row's value stands among those. */
  final int[][] ranks;
  /** The most distinct values that an attribute has. */
  int mostValues;

  RankedRows(Instances data) {
    int width = data.numAttributes();
    classes = data.numClasses();
    labels = data.stream().mapToInt(row -> row.classIsMissing() ? -1 : (int) row.classValue()).toArray();
    complete = new boolean[data.size()];
    Arrays.fill(complete, true);
    columns = new double[width][];
    branches = new int[width];
    values = new double[width][];
    ranks = new int[width][];
    for (int attribute = 0; attribute < width; attribute++) {
      if (attribute != data.classIndex()) {
        columns[attribute] = data.attributeToDoubleArray(attribute);
        branches[attribute] = data.attribute(attribute).numValues();
        rank(attribute);
      }
    }
  }

  private void rank(int attribute) {
    double[] column = columns[attribute];
    double[] distinct = new double[column.length];
    // 0 and -0 are one value, which J48 prints as the first of them in the data.
    double zero = Arrays.stream(column).filter(value -> value == 0).findFirst().orElse(0);
    ranks[attribute] = new int[column.length];
    int count = 0;
    for (int row : Utils.sort(column)) {
      if (Double.isNaN(column[row])) {
        complete[row] = false;
        continue;
      }
      if (count == 0 || distinct[count - 1] < column[row]) {
        distinct[count++] = column[row] == 0 ? zero : column[row];
      }
      ranks[attribute][row] = count - 1;
    }
    values[attribute] = Arrays.copyOf(distinct, count);
    mostValues = Math.max(mostValues, count);
  }

  boolean isNumeric(int attribute) {
    return branches[attribute] == 0;
  }

  /** The attribute's largest value that does not pass the limit. There must be one. */
  double largestUpTo(int attribute, double limit) {
    double[] rising = values[attribute];
    int low = 0;
    int high = rising.length;
    while (high - low > 1) {
      int middle = (low + high) >>> 1;
      if (rising[middle] <= limit) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return rising[low];
  }
}
