package classeval;

/**
 * Sorts rows by rank so that ties fall as they do in WEKA: a quicksort around the median of three,
 * which swaps the k-th entry from the left that is not below the pivot with the k-th from the right
 * that is not above it. Sign bits stand in for comparisons, whose outcome no processor can guess.
 */
final class Sorter {
  /** The rank of a missing value, which comes last. */
  static final int MISSING = Integer.MAX_VALUE;

  private static final long ORIGIN = 0xFFFF_FFFFL;
  private static final int LONGEST_KNOWN_TIE = 1024;

  /** A rank in the upper half, and in the lower the place that it had before sorting. */
  private final long[] entries;
  private final long[] spare;
  private final int[] notBelow;
  private final int[] notAbove;
  /** By length: the places that a run of equal ranks is taken from. Nothing else decides them. */
  private final int[][] tieOrders = new int[LONGEST_KNOWN_TIE + 1][];

  Sorter(int capacity) {
    entries = new long[capacity];
    spare = new long[Math.min(capacity, LONGEST_KNOWN_TIE)];
    notBelow = new int[capacity];
    notAbove = new int[capacity];
  }

  void sort(int[] rankOf, int[] rows, int size) {
    for (int i = 0; i < size; i++) {
      entries[i] = (long) (rankOf[rows[i]] & MISSING) << 32 | i;
    }
    sort(0, size - 1);
  }

  /** The rows in their new order. */
  int[] sorted(int[] rankOf, int[] rows) {
    sort(rankOf, rows, rows.length);
    int[] sorted = new int[rows.length];
    for (int i = 0; i < rows.length; i++) {
      sorted[i] = rows[originAt(i)];
    }
    return sorted;
  }

  int rankAt(int place) {
    return (int) (entries[place] >> 32);
  }

  int originAt(int place) {
    return (int) entries[place];
  }

  private void sort(int first, int last) {
    while (last - first > 2) {
      if (last - first < LONGEST_KNOWN_TIE && isTie(first, last)) {
        shuffleTie(first, last - first + 1);
        return;
      }
      int pivot = partition(first, last);
      sort(first, pivot - 1);
      first = pivot + 1;
    }
    if (last - first == 2) {
      orderThree(first, first + 1, last);
    } else if (last > first) {
      order(first, last);
    }
  }

  private boolean isTie(int first, int last) {
    int place = last;
    while (place > first && rankAt(place) == rankAt(first)) {
      place--;
    }
    return place == first;
  }

  private void shuffleTie(int first, int length) {
    if (tieOrders[length] == null) {
      learnTie(first, length);
    }
    int[] order = tieOrders[length];
    System.arraycopy(entries, first, spare, 0, length);
    for (int i = 0; i < length; i++) {
      entries[first + i] = spare[order[i]];
    }
  }

  /** Sorts stand-ins for the run, and puts the run back. */
  private void learnTie(int first, int length) {
    long[] run = new long[length];
    for (int i = 0; i < length; i++) {
      run[i] = entries[first + i];
      entries[first + i] = i;
    }
    int pivot = partition(first, first + length - 1);
    sort(first, pivot - 1);
    sort(pivot + 1, first + length - 1);
    tieOrders[length] = new int[length];
    for (int i = 0; i < length; i++) {
      tieOrders[length][i] = originAt(first + i);
      entries[first + i] = run[i];
    }
  }

  /** Returns the place that the pivot ends in. */
  private int partition(int first, int last) {
    int middle = (first + last) / 2;
    orderThree(first, middle, last);
    int end = last - 1;
    swap(middle, end);
    long pivot = rankAt(end);
    int highs = 0;
    int lows = 0;
    for (int i = first + 1; i < end; i++) {
      long rank = rankAt(i);
      notBelow[highs] = i;
      notAbove[lows] = i;
      highs += (int) ((pivot - 1 - rank) >>> 63);
      lows += (int) ((rank - 1 - pivot) >>> 63);
    }
    notBelow[highs] = end;
    int swapped = 0;
    int place = end;
    while (lows > 0 && notBelow[swapped] < notAbove[lows - 1]) {
      place = notAbove[--lows];
      swap(notBelow[swapped++], place);
    }
    place = Math.min(place, notBelow[swapped]);
    swap(place, end);
    return place;
  }

  private void orderThree(int first, int second, int third) {
    order(first, second);
    order(first, third);
    order(second, third);
  }

  /** Swaps two entries if the first has the higher rank. */
  private void order(int first, int second) {
    long isHigher = ((entries[second] | ORIGIN) - entries[first]) >> 63;
    long difference = (entries[first] ^ entries[second]) & isHigher;
    entries[first] ^= difference;
    entries[second] ^= difference;
  }

  private void swap(int first, int second) {
    long entry = entries[first];
    entries[first] = entries[second];
    entries[second] = entry;
  }
}
