package classeval;

import java.util.Arrays;

/** The rows that reach one node of a tree, in order, with the weight that each has there. */
final class Sample {
  int[] rows;
  double[] weights;
  int size;
  /** The classes that occur, in order. The others would only add zeros to a sum. */
  final int[] classes;
  int classCount;
  /** Where each row's class stands among those. */
  final int[] slots;

  private final RankedRows data;
  private final int[] slotOfClass;
  private int[] spareRows;
  private double[] spareWeights;

  Sample(RankedRows data, int capacity) {
    this.data = data;
    rows = new int[capacity];
    weights = new double[capacity];
    slots = new int[capacity];
    classes = new int[data.classes];
    slotOfClass = new int[data.classes];
  }

  void add(int row, double weight) {
    rows[size] = row;
    weights[size++] = weight;
  }

  /** Whether every count, here and in the nodes below, is whole. Row order cannot matter then. */
  boolean staysWhole() {
    for (int i = 0; i < size; i++) {
      if (!data.complete[rows[i]] || weights[i] != (int) weights[i]) {
        return false;
      }
    }
    return true;
  }

  /** Sets the classes and the slots. */
  void findClasses() {
    Arrays.fill(slotOfClass, 0);
    for (int i = 0; i < size; i++) {
      slotOfClass[data.labels[rows[i]]] = 1;
    }
    classCount = 0;
    for (int label = 0; label < classes.length; label++) {
      classes[classCount] = label;
      classCount += slotOfClass[label];
      slotOfClass[label] = classCount - 1;
    }
    for (int i = 0; i < size; i++) {
      slots[i] = slotOfClass[data.labels[rows[i]]];
    }
  }

  /** Puts the rows in the order that they were just sorted into. */
  void reorder(Sorter sorter) {
    int[] oldRows = rows;
    double[] oldWeights = weights;
    rows = spareRows == null ? new int[slots.length] : spareRows;
    weights = spareWeights == null ? new double[slots.length] : spareWeights;
    for (int i = 0; i < size; i++) {
      rows[i] = oldRows[sorter.originAt(i)];
      weights[i] = oldWeights[sorter.originAt(i)];
      slots[i] = slotOfClass[data.labels[rows[i]]];
    }
    spareRows = oldRows;
    spareWeights = oldWeights;
  }
}
