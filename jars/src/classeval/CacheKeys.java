package classeval;

/**
 * Follows which pairs of rows WEKA's kernel cache holds, and which way round each was asked. It
 * holds no values, so it is an eighth of that cache's size.
 *
 * <p>A bucket is one long of four 16-bit slots, the newest lowest. A slot has the part of the key
 * that its bucket does not tell, plus one, and below that a bit for the way round. 0 is empty.
 */
final class CacheKeys {
  private static final int SLOT_BITS = 16;
  private static final long SLOT = 0xFFFF;
  private static final long LOWEST_BITS = 0x0001_0001_0001_0001L;
  private static final long HIGHEST_BITS = LOWEST_BITS << SLOT_BITS - 1;

  private final int size;
  private final long[] buckets;

  CacheKeys(int rows, int bucketCount) {
    size = rows;
    buckets = new long[bucketCount];
  }

  /** Whether a bucket can get more keys than it has slots. */
  static boolean evicts(int rows, int bucketCount) {
    return (long) rows * rows > (long) bucketCount * (Long.SIZE / SLOT_BITS);
  }

  /** Whether the keys of so many rows fit in the slots. */
  static boolean canFollow(int rows, int bucketCount) {
    long keys = (long) rows * rows;
    return keys <= Integer.MAX_VALUE && keys / bucketCount < SLOT / 2;
  }

  /**
   * Asks for two rows, by their places in training. Returns 1 if the cache answers with the value of
   * the other way round, else 0. Hits and misses alternate at random, so there is no branch.
   */
  int ask(int first, int second) {
    int key = Math.max(first, second) + Math.min(first, second) * size;
    int quotient = key / buckets.length;
    int bucket = key - quotient * buckets.length;
    long name = quotient + 1 << 1;
    long way = first - second >>> 31;
    long slots = buckets[bucket];

    // The slot with this name becomes 0, and is the lowest to borrow when 1 is taken from each.
    long others = (slots & ~LOWEST_BITS) ^ name * LOWEST_BITS;
    long borrowing = others - LOWEST_BITS & ~others & HIGHEST_BITS;
    long isHit = (borrowing | -borrowing) >> 63;
    int shift = Long.numberOfTrailingZeros(borrowing) - (SLOT_BITS - 1);
    long found = slots >>> shift;

    // A hit changes places with the newest slot. A miss pushes the oldest out.
    long difference = (found ^ slots) & SLOT;
    long afterHit = slots ^ difference ^ difference << shift;
    long afterMiss = slots << SLOT_BITS | name | way;
    buckets[bucket] = afterHit & isHit | afterMiss & ~isHit;
    return (int) ((found ^ way) & isHit & 1);
  }
}
