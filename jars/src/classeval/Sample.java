package classeval;

import java.util.Arrays;
import weka.core.Utils;

/** The rows that reach one node of a tree, in order, with the weight that each has there. */
final class Sample {
  int[] rows;
  double[] weights;
  int size;
  /** The classes that occur, in order. The others would only add zeros to a sum. */
  int[] classes;
  /** Where each row's class stands among those. */
  int[] slots;

  Sample(int capacity) {
    rows = new int[capacity];
    weights = new double[capacity];
  }

  void add(int row, double weight) {
    rows[size] = row;
    weights[size++] = weight;
  }

  /** Whether every count, here and in the nodes below, is whole. Row order cannot matter then. */
  boolean staysWhole(RankedRows data) {
    for (int i = 0; i < size; i++) {
      if (!data.complete[rows[i]] || weights[i] != (int) weights[i]) {
        return false;
      }
    }
    return true;
  }

  /** Sets the classes and the slots. */
  void findClasses(RankedRows data) {
    int[] slotOf = new int[data.classes];
    slots = new int[size];
    for (int i = 0; i < size; i++) {
      slots[i] = data.labels[rows[i]];
      slotOf[slots[i]] = 1;
    }
    int[] found = new int[data.classes];
    int count = 0;
    for (int label = 0; label < found.length; label++) {
      found[count] = label;
      count += slotOf[label];
      slotOf[label] = count - 1;
    }
    classes = Arrays.copyOf(found, count);
    for (int i = 0; i < size && count < data.classes; i++) {
      slots[i] = slotOf[slots[i]];
    }
  }

  /** Sorts with WEKA's own unstable sort, so that ties fall as they do there. Missing comes last. */
  void sortBy(double[] column) {
    double[] keys = new double[size];
    for (int i = 0; i < size; i++) {
      double value = column[rows[i]];
      keys[i] = Double.isNaN(value) ? Double.MAX_VALUE : value;
    }
    int[] order = Utils.sortWithNoMissingValues(keys);
    int[] sortedSlots = new int[size];
    for (int i = 0; i < size; i++) {
      keys[i] = weights[order[i]];
      sortedSlots[i] = slots[order[i]];
      order[i] = rows[order[i]];
    }
    rows = order;
    weights = keys;
    slots = sortedSlots;
  }
}
