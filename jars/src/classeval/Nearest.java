package classeval;

/**
 * Picks the k nearest rows and all that tie with the last. Votes are summed in the order found
 * here, and a sum's last bit depends on its order, so the bounded max-heap breaks ties as WEKA's
 * does: a child rises only past a strictly nearer parent, and of two equal children the right one.
 */
final class Nearest {
  /** The chosen rows, nearest first. */
  final int[] rows;

  private final int[] heap;
  private final int[] ties;
  private double[] distances;
  private int size;

  Nearest(int trainingRows) {
    rows = new int[trainingRows];
    heap = new int[trainingRows + 1];
    ties = new int[trainingRows];
  }

  /** Fills rows, and returns how many were chosen. */
  int choose(double[] distances, int k) {
    this.distances = distances;
    size = 0;
    int tied = 0;
    int row = 0;
    for (; row < Math.min(k, distances.length); row++) {
      push(row);
    }
    double limit = at(1);
    for (; row < distances.length; row++) {
      if (distances[row] == limit) {
        ties[tied++] = row;
      } else if (distances[row] < limit) {
        int dropped = pop();
        push(row);
        if (at(1) == limit) {
          ties[tied++] = dropped;
        } else {
          tied = 0;
          limit = at(1);
        }
      }
    }
    int count = size + tied;
    System.arraycopy(ties, 0, rows, size, tied);
    while (size > 0) {
      int farthest = pop();
      rows[size] = farthest;
    }
    return count;
  }

  /**
   * The same rows in no particular order, which is enough where every vote is equal. The rows that
   * were chosen last time bound the search, and along a line of probes they are nearly right.
   */
  int chooseInAnyOrder(double[] distances, int k, int chosenBefore) {
    double bound = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < chosenBefore; i++) {
      bound = Math.max(bound, distances[rows[i]]);
    }
    int count = 0;
    for (int row = 0; row < distances.length; row++) {
      if (distances[row] <= bound) {
        rows[count++] = row;
      }
    }
    if (count < k || count > k + 12) {
      return choose(distances, k);
    }
    while (count > k) {
      double farthest = Double.NEGATIVE_INFINITY;
      for (int i = 0; i < count; i++) {
        farthest = distances[rows[i]] > farthest ? distances[rows[i]] : farthest;
      }
      int nearer = 0;
      for (int i = 0; i < count; i++) {
        if (distances[rows[i]] < farthest) {
          ties[nearer++] = rows[i];
        }
      }
      if (nearer < k) {
        break;
      }
      System.arraycopy(ties, 0, rows, 0, nearer);
      count = nearer;
    }
    return count;
  }

  private double at(int node) {
    return distances[heap[node]];
  }

  private void push(int row) {
    int node = ++size;
    for (; node > 1 && distances[row] > at(node / 2); node /= 2) {
      heap[node] = heap[node / 2];
    }
    heap[node] = row;
  }

  private int pop() {
    int top = heap[1];
    int sinking = heap[size--];
    int node = 1;
    while (2 * node <= size) {
      int child = 2 * node == size || at(2 * node) > at(2 * node + 1) ? 2 * node : 2 * node + 1;
      if (!(distances[sinking] < at(child))) {
        break;
      }
      heap[node] = heap[child];
      node = child;
    }
    heap[node] = sinking;
    return top;
  }
}
