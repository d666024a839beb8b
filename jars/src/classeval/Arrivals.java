package classeval;

/** A set of rows in the order of their arrival. WEKA's solver walks such sets newest first. */
final class Arrivals {
  final int[] rows;
  int size;

  private final boolean[] isIn;

  Arrivals(int capacity) {
    rows = new int[capacity];
    isIn = new boolean[capacity];
  }

  boolean has(int row) {
    return isIn[row];
  }

  /** A row that is there already keeps its place. */
  void set(int row, boolean belongs) {
    if (belongs == isIn[row]) {
      return;
    }
    isIn[row] = belongs;
    if (belongs) {
      rows[size++] = row;
      return;
    }
    int place = --size;
    while (rows[place] != row) {
      place--;
    }
    System.arraycopy(rows, place + 1, rows, place, size - place);
  }
}
