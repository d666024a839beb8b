package classeval;

import java.util.Arrays;
import weka.core.Instances;
import weka.core.Utils;

/** Training rows as columns, each ranked once for all the nodes of all trees. */
final class RankedRows {
  final int classes;
  /** Each row's class, or -1. Of no use if the class is a number. */
  final int[] labels;
  final double[] weights;
  /** Whether a row has a value for every attribute but the class. */
  final boolean[] complete;
  /** By attribute: whether some row has no value. */
  final boolean[] lacksValues;
  /** By attribute, then row. */
  final double[][] columns;
  /** How many labels each attribute has; 0 if it is numeric. */
  final int[] branches;
  /** By numeric attribute: its distinct values, rising. */
  final double[][] values;
  /** By attribute, then row: where the row's value stands among those, or its label; -1 if missing. */
  final int[][] ranks;
  /** The most ranks that an attribute has. */
  int mostValues;
  /** The most branches that a split can have. */
  int mostBranches = 2;

  RankedRows(Instances data) {
    int width = data.numAttributes();
    classes = data.numClasses();
    labels = asLabels(data.attributeToDoubleArray(data.classIndex()));
    weights = new double[data.size()];
    complete = new boolean[data.size()];
    for (int row = 0; row < weights.length; row++) {
      weights[row] = data.get(row).weight();
      complete[row] = true;
    }
    lacksValues = new boolean[width];
    columns = new double[width][];
    branches = new int[width];
    values = new double[width][];
    ranks = new int[width][];
    for (int attribute = 0; attribute < width; attribute++) {
      if (attribute == data.classIndex()) {
        continue;
      }
      columns[attribute] = data.attributeToDoubleArray(attribute);
      branches[attribute] = data.attribute(attribute).numValues();
      if (isNumeric(attribute)) {
        rank(attribute);
      } else {
        ranks[attribute] = asLabels(columns[attribute]);
      }
      markMissing(attribute);
      mostValues = Math.max(mostValues, rankCount(attribute));
      mostBranches = Math.max(mostBranches, branches[attribute]);
    }
  }

  private static int[] asLabels(double[] column) {
    int[] labels = new int[column.length];
    for (int row = 0; row < labels.length; row++) {
      labels[row] = Double.isNaN(column[row]) ? -1 : (int) column[row];
    }
    return labels;
  }

  private void markMissing(int attribute) {
    for (int row = 0; row < complete.length; row++) {
      if (ranks[attribute][row] < 0) {
        complete[row] = false;
        lacksValues[attribute] = true;
      }
    }
  }

  private void rank(int attribute) {
    double[] column = columns[attribute];
    double[] distinct = new double[column.length];
    ranks[attribute] = new int[column.length];
    int count = 0;
    for (int row : Utils.sort(column)) {
      boolean isMissing = Double.isNaN(column[row]);
      if (!isMissing && (count == 0 || distinct[count - 1] < column[row])) {
        distinct[count++] = column[row] == 0 ? firstZero(column) : column[row];
      }
      ranks[attribute][row] = isMissing ? -1 : count - 1;
    }
    values[attribute] = Arrays.copyOf(distinct, count);
  }

  /** 0 and -0 are one value, which J48 prints as the first of them in the data. */
  private static double firstZero(double[] column) {
    int row = 0;
    while (column[row] != 0) {
      row++;
    }
    return column[row];
  }

  int rankCount(int attribute) {
    return isNumeric(attribute) ? values[attribute].length : branches[attribute];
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
